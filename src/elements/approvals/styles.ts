import { css } from 'lit';

export const styles = css`
  .question,
  .question form,
  .question .nested {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.75em;
  }
  .question form {
    margin: 0;
  }
  .question {
    padding: 0.9em 1em;
  }
  .question.open {
    border-color: color-mix(in srgb, var(--_accent) 45%, var(--_border));
  }
  .question:not(.open) {
    gap: 0.35em;
  }
  .question header {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    justify-content: space-between;
    gap: 0 1em;
  }
  .question header strong {
    font-weight: 600;
  }
  .question code {
    font: 0.875em var(--_mono);
    white-space: pre-wrap;
  }
  .question header code {
    font-weight: 600;
  }
  .question p {
    margin: 0;
    white-space: pre-wrap;
  }
  .question > p:first-of-type:not(header + p) {
    font-weight: 500;
  }
  .question header + p {
    margin-top: -0.35em;
  }

  .facts {
    max-height: 20em;
    padding: 0.6em 0.8em;
    overflow: auto;
    border-radius: calc(var(--_radius) * 0.66);
    background: var(--_surface);
    font-size: 0.93em;
    overflow-wrap: anywhere;
  }
  .facts span {
    white-space: pre-wrap;
  }
  .facts dl {
    display: grid;
    grid-template-columns: fit-content(40%) minmax(0, 1fr);
    gap: 0.2em 1em;
    margin: 0;
  }
  .facts dt {
    color: var(--_muted);
    overflow-wrap: break-word;
  }
  .facts dd {
    margin: 0;
  }
  .facts .wide {
    grid-column: 1 / -1;
    padding-inline-start: 1em;
  }
  .facts ul {
    margin: 0;
    padding-inline-start: 1.1em;
  }

  .question :is(.field, fieldset) {
    display: grid;
    gap: 0.25em;
    min-width: 0;
    margin: 0;
    padding: 0;
    border: 0;
  }
  .question :is(legend, .field > label:not(.tick)) {
    padding: 0;
    font-size: 0.93em;
    font-weight: 500;
  }
  .question fieldset > legend:first-child {
    padding-bottom: 0.25em;
  }
  .question small[hidden] {
    display: none;
  }
  .question .optional {
    color: var(--_muted);
    font-weight: 400;
  }
  .question .unseen {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
  }
  .question .nested {
    padding-inline-start: 0.85em;
    border-inline-start: 2px solid var(--_border);
  }
  .question :is(input:not([type='checkbox']), select, textarea) {
    width: 100%;
    min-height: 2.4em;
    padding: 0.4em 0.6em;
    border: 1px solid color-mix(in srgb, var(--_muted) 75%, var(--_background));
    border-radius: calc(var(--_radius) * 0.66);
    background: var(--_background);
    resize: vertical;
  }
  /* The browser's own arrow touches the border, so two gradients draw one. Forced colours would drop them. */
  @media (forced-colors: none) {
    .question .field select:not([multiple]) {
      padding-inline-end: 2em;
      background:
        linear-gradient(45deg, transparent 50%, var(--_muted) 50%) right 1.1em center / 0.35em 0.35em
          no-repeat,
        linear-gradient(-45deg, transparent 50%, var(--_muted) 50%) right 0.75em center / 0.35em 0.35em
          no-repeat,
        var(--_background);
      appearance: none;
    }
    .question .field select:not([multiple]):dir(rtl) {
      background-position:
        left 0.75em center,
        left 1.1em center,
        0 0;
    }
  }
  .question form > input[name='reason'] {
    font-size: 0.93em;
  }
  .question :is(input:not([type='checkbox']), select, textarea):focus-visible {
    outline-offset: -1px;
  }
  .question ::placeholder {
    color: var(--_muted);
  }
  .question .field [aria-invalid='true']:is(input, select, textarea) {
    border-color: var(--_danger);
  }
  .question small[role='alert'] {
    color: var(--_danger);
    white-space: pre-line;
  }
  .question .tick {
    display: flex;
    gap: 0.5em;
  }
  .tick input {
    flex: none;
    width: 1.1em;
    height: 1.55em;
    margin: 0;
    accent-color: var(--_accent);
  }
  .list-row {
    position: relative;
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: start;
    gap: 0.25em;
  }

  .choices,
  .outcome,
  .call-note,
  .quiet {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.5em;
  }
  .quiet {
    gap: 0.25em;
    min-height: 24px;
    padding: 0.2em 0.4em;
    border-radius: calc(var(--_radius) * 0.66);
    color: var(--_muted);
    font-size: 0.85em;
    font-weight: 500;
  }
  .quiet:hover {
    background: var(--_surface);
    color: var(--_text);
  }
  .choices .quiet {
    margin-inline-start: auto;
    font-size: 0.93em;
  }
  .quiet.add {
    justify-self: start;
  }
  .call-note {
    gap: 0 0.75em;
    margin: 0.3em 0.95em 0;
  }
  .call-note .quiet {
    margin-inline: -0.4em;
    text-decoration: underline;
  }
  .call-note.lost {
    display: grid;
  }
`;
