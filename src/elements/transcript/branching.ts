// The editor and the switcher, which load when a message is first edited or a turn has alternatives.
import { css } from 'lit';

export { openEditor } from './editor.js';
export { Switcher } from './switcher.js';

export const styles = css`
  .composer.editor {
    align-self: stretch;
    justify-content: end;
    gap: 0.5em;
    padding: 0.6em;
  }
  .editor .grow {
    flex-basis: 100%;
  }
  .editing > :not(.editor) {
    display: none;
  }
  .switcher {
    display: flex;
    align-items: center;
    color: var(--_muted);
    white-space: nowrap;
  }
  .user .switcher {
    order: 1;
  }
  .switcher > span {
    padding: 0 0.1em;
    font-size: 0.87em;
    font-variant-numeric: tabular-nums;
  }
  .switcher .previous svg,
  .switcher .next:dir(rtl) svg {
    rotate: 90deg;
  }
  .switcher .next svg,
  .switcher .previous:dir(rtl) svg {
    rotate: -90deg;
  }
  .switcher [aria-disabled='true'] {
    background: none;
    cursor: default;
  }
  .switcher [aria-disabled='true'] svg {
    opacity: 0.35;
  }
  .switcher.confirming {
    gap: 0.4em;
    padding: 0 0.4em;
  }
  /* In a narrow chat, the question wraps and the row grows. */
  .actions:has(.confirming) {
    height: auto;
    min-height: 2.1em;
  }
  .switcher.confirming > span {
    line-height: 1.25;
    white-space: normal;
  }
  .switcher .button {
    min-height: 24px;
    padding: 0 0.7em;
    font-size: 0.87em;
  }
  .switcher .danger {
    border-color: currentColor;
    color: var(--_danger);
  }
  .actions:has(.confirming) > :not(.switcher) {
    display: none;
  }
`;
