import { css } from 'lit';

/** Buttons and inputs. */
export const controlStyles = css`
  button,
  input,
  textarea {
    color: inherit;
    font: inherit;
  }
  button {
    display: inline-flex;
    align-items: center;
    justify-content: center;
    max-width: 100%;
    padding: 0.45em 1em;
    border: var(--_line);
    border-radius: var(--_corner);
    background: none;
    font-weight: 500;
    cursor: pointer;
  }
  button:enabled:hover {
    background: var(--a2ui-color-secondary);
  }
  button.primary {
    border-color: transparent;
    background: var(--a2ui-color-primary);
    color: var(--a2ui-color-on-primary);
  }
  button.primary:enabled:hover {
    background: color-mix(in srgb, var(--a2ui-color-primary) 88%, var(--a2ui-color-on-surface));
  }
  button.primary .caption {
    color: inherit;
  }
  button.borderless {
    padding-inline: 0.45em;
    border-color: transparent;
  }
  .Button > .borderless {
    color: var(--a2ui-color-primary);
  }
  button:disabled {
    opacity: 0.5;
    cursor: not-allowed;
  }
  fieldset {
    min-width: 0;
    margin: 0;
    padding: 0;
    border: 0;
  }
  legend,
  label > span {
    display: flex;
    justify-content: space-between;
    padding: 0 0 0.25em;
    font-weight: 500;
  }
  textarea,
  input:not([type='checkbox'], [type='radio'], [type='range']) {
    display: block;
    width: 100%;
    padding: 0.45em 0.65em;
    border: var(--_line);
    border-radius: var(--_corner);
    background: var(--a2ui-color-surface);
  }
  textarea {
    resize: vertical;
  }
  [type='range'] {
    width: 100%;
    margin-inline: 0;
  }
  [type='search'] {
    margin-block-end: 0.4em;
  }
  [aria-invalid='true'],
  :user-invalid {
    border-color: var(--_danger) !important;
  }
  .problem,
  .hint {
    margin-block-start: 0.25em;
  }
  .problem {
    color: var(--_danger);
  }
  .option {
    position: relative;
    display: flex;
    align-items: center;
    gap: 0.5em;
    min-height: 1.75em;
    cursor: pointer;
  }
  .option input {
    flex: none;
    width: 1.05em;
    height: 1.05em;
    margin: 0;
  }
  .chips {
    display: flex;
    flex-wrap: wrap;
    gap: 0.4em;
  }
  .chips input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    opacity: 0;
    cursor: inherit;
  }
  .chips label {
    padding: 0.2em 0.85em;
    border: var(--_line);
    border-radius: 2em;
  }
  .chips label:has(:checked) {
    border-color: transparent;
    background: var(--a2ui-color-primary);
    color: var(--a2ui-color-on-primary);
  }
  @media (forced-colors: active) {
    .chips input {
      position: static;
      width: auto;
      opacity: 1;
    }
  }
`;
