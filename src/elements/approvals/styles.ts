import { css } from 'lit';

export const styles = css`
  .interrupt,
  .interrupt form {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.75em;
  }
  .interrupt {
    padding: 0.9em 1em;
  }
  .interrupt p {
    margin: 0;
    white-space: pre-wrap;
  }
  .interrupt > p {
    font-weight: 500;
  }
  .card.interrupt pre {
    margin: 0;
  }
  .interrupt :is(label, fieldset) {
    display: grid;
    gap: 0.25em;
    margin: 0;
    padding: 0;
    border: 0;
  }
  .interrupt legend {
    padding: 0 0 0.25em;
  }
  .interrupt label > :is(input:not([type='checkbox']), select, textarea) {
    width: 100%;
    min-height: 2.4em;
    padding: 0.4em 0.6em;
    border: 1px solid color-mix(in srgb, var(--_muted) 75%, var(--_background));
    border-radius: calc(var(--_radius) * 0.66);
    background: var(--_background);
    resize: vertical;
  }
  .interrupt .tick {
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
  .interrupt [role='alert'] {
    color: var(--_danger);
  }
  .interrupt [role='alert']:empty {
    display: none;
  }
  .choices,
  .outcome {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.5em;
  }
`;
