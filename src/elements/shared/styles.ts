import { css } from 'lit';

/** The buttons, icons and disclosures that every feature uses. */
export const controlStyles = css`
  :focus-visible {
    outline: 2px solid var(--_accent);
    outline-offset: 1px;
  }
  button,
  input,
  select,
  textarea {
    color: inherit;
    font: inherit;
  }
  /* An empty field has no text to take a direction from, so its placeholder follows the chat. */
  [dir='auto']:placeholder-shown {
    direction: inherit;
    unicode-bidi: isolate;
  }
  button {
    padding: 0;
    border: 0;
    background: none;
    cursor: pointer;
  }
  small {
    display: block;
    color: var(--_muted);
    font-size: 0.85em;
  }
  svg {
    flex: none;
    width: 1.2em;
    height: 1.2em;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.8;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .icon {
    display: grid;
    flex: none;
    place-items: center;
    width: 2.25em;
    height: 2.25em;
    border-radius: calc(var(--_radius) * 1.5);
    color: var(--_muted);
  }
  .button {
    padding: 0.4em 1em;
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) * 1.5);
    background: var(--_background);
    font-size: 0.93em;
    font-weight: 500;
  }
  .icon:hover,
  .button:hover {
    background: var(--_surface);
    color: var(--_text);
  }
  button.primary:is(.icon, .button) {
    border-color: transparent;
    background: var(--_accent);
    color: var(--_on-accent);
  }
  .primary:hover {
    filter: brightness(1.1);
  }
  summary {
    display: flex;
    align-items: center;
    gap: 0.5em;
    border-radius: inherit;
    cursor: pointer;
  }
  summary::-webkit-details-marker {
    display: none;
  }
  [open] > summary > svg:last-child {
    rotate: 180deg;
  }
  @media (forced-colors: active) {
    .icon {
      border: 1px solid;
    }
  }
`;
