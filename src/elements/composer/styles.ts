import { css } from 'lit';

/** A hidden copy of the text shares the text area's grid cell, and so sets its height without a script. */
export const composerStyles = css`
  .suggestions {
    display: flex;
    flex-wrap: wrap;
    gap: 0.4em;
    max-height: min(8.5em, 20dvh);
    margin: 0 -3px;
    padding: 3px;
    overflow-y: auto;
  }
  .suggestions .button {
    font-weight: 400;
    text-align: start;
    unicode-bidi: plaintext;
  }
  .composer {
    position: relative;
    display: flex;
    flex-wrap: wrap;
    align-items: end;
    justify-content: end;
    gap: 0.25em;
    padding: 0.45em;
    border: 1px solid color-mix(in srgb, var(--_border), var(--_muted) 20%);
    border-radius: calc(var(--_radius) * 2);
    box-shadow: 0 2px 10px #0000000d;
  }
  .composer:has(textarea:focus) {
    /* The outline shows only in forced colours, which drop the shadow. */
    outline: 1px solid transparent;
    border-color: color-mix(in srgb, var(--_border), var(--_muted) 70%);
    box-shadow: 0 2px 14px #00000014;
  }
  /* These stay on top when the page moves the input ahead of the buttons, with an order of -1. */
  ::slotted([slot='composer-top']),
  .composer > .files {
    order: -2;
  }
  ::slotted([slot='composer-top']) {
    box-sizing: border-box;
    flex: 0 0 100%;
    min-width: 0;
  }
  /* A bare control is shorter than Send, so it would sit below the line of the text. */
  ::slotted(:is(button, select):is([slot='composer-start'], [slot='composer-end'])) {
    height: 2.25em;
    border: 0;
    border-radius: calc(var(--_radius) * 1.5);
    font: inherit;
  }
  /* The input wraps onto a line of its own before the page's controls squeeze it. */
  .grow {
    display: grid;
    flex: 1 6em;
    grid-template-columns: minmax(0, 1fr);
    min-width: 0;
  }
  .grow::after,
  .grow textarea {
    grid-area: 1 / 1;
    box-sizing: border-box;
    max-height: min(14em, 30dvh);
    margin: 0;
    padding: 0.35em 0.6em;
  }
  .grow::after {
    overflow: hidden;
    visibility: hidden;
    white-space: pre-wrap;
    content: attr(data-text) ' ';
  }
  .grow textarea {
    border: 0;
    outline: 0;
    background: none;
    resize: none;
    scrollbar-width: thin;
  }
  /* An empty input has one line, so a placeholder that wrapped would show half of a second. */
  .grow textarea::placeholder {
    overflow: hidden;
    white-space: nowrap;
    text-overflow: ellipsis;
  }
  /* Firefox would give that line a scrollbar. */
  .grow textarea:placeholder-shown {
    overflow: hidden;
  }
  .picker ~ .grow > *,
  .picker ~ .grow::after {
    padding-inline-start: 0;
  }
  ::placeholder {
    color: var(--_muted);
    opacity: 1;
  }
  .send,
  .stop {
    background: var(--_surface);
  }
  /* Stop takes the place of a Send that has nothing to send. */
  .stop + .send:not(.primary),
  .stop.replaced {
    display: none;
  }
  .stop svg {
    fill: currentColor;
    color: var(--_text);
    scale: 1.3;
  }
`;
