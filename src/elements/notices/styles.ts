import { css } from 'lit';

export const noticeStyles = css`
  .error > svg {
    color: var(--_danger);
  }
  .notice {
    margin-top: 0.75em;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.4em 0.7em;
    padding-block: 0.6em;
    padding-inline: 0.9em 0.6em;
  }
  .notice p {
    display: grid;
    flex: 1 11em;
    margin: 0;
    font-size: 0.93em;
    overflow-wrap: anywhere;
    justify-items: start;
  }
  /* A cause that needs several lines gets the whole row beside the icon, and Retry goes below it. */
  .notice p:has(strong) {
    flex-basis: auto;
    max-width: calc(100% - 2.1em);
  }
  /* A long button wraps below the text before it squeezes it. */
  .notice .button {
    margin-inline-start: auto;
  }
  .notice strong {
    font-weight: 600;
  }
  .error {
    border-color: color-mix(in srgb, var(--_danger) 35%, transparent);
    background: color-mix(in srgb, var(--_danger) 6%, transparent);
  }
  .ask-again {
    margin-top: 0.75em;
  }
  .corner .notice {
    position: fixed;
    inset-inline-end: 20px;
    bottom: 20px;
    z-index: var(--copilot-z-index, 1000);
    max-width: min(26rem, 100% - 40px);
    background: var(--_background);
    color: var(--_text);
    font: 0.9375rem / 1.4 var(--copilot-font, system-ui, sans-serif);
  }
  .dock .notice {
    margin: 0;
  }
`;
