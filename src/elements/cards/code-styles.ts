import { css } from 'lit';

/** JSON and results, in the built-in cards. */
export const codeStyles = css`
  .card pre {
    max-height: 16em;
    margin: 0 0.95em 0.95em;
    padding: 0.6em 0.8em;
    overflow: auto;
    border-radius: calc(var(--_radius) * 0.66);
    background: var(--_surface);
    direction: ltr;
    font: 0.82em / 1.5 var(--_mono);
    white-space: pre-wrap;
  }
`;
