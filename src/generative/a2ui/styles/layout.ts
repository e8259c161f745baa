import { css } from 'lit';

/** The tokens and the layout components. The `--a2ui-*` tokens begin as the chat's, so a host's components match. */
export const layoutStyles = css`
  :host {
    --a2ui-color-primary: var(--_accent);
    --a2ui-color-on-primary: var(--_on-accent);
    --a2ui-color-surface: var(--_background);
    --a2ui-color-on-surface: var(--_text);
    --a2ui-color-secondary: var(--_surface);
    --a2ui-color-border: var(--_border);
    --a2ui-border-radius: var(--_radius);
    --a2ui-spacing-m: 0.625rem;
  }
  * {
    box-sizing: border-box;
  }
  [hidden],
  .problem:empty,
  .hint:empty,
  legend:empty,
  label > span:empty {
    display: none !important;
  }
  :focus-visible,
  .chips label:has(:focus-visible) {
    outline: 2px solid var(--a2ui-color-primary);
    outline-offset: 1px;
  }
  .surface {
    --_line: 1px solid var(--a2ui-color-border);
    --_corner: calc(var(--a2ui-border-radius) * 0.6);
    color: var(--a2ui-color-on-surface);
    accent-color: var(--a2ui-color-primary);
    overflow-wrap: break-word;
    /* A row too wide for the chat scrolls, with room left for focus rings. */
    margin: -3px;
    padding: 3px;
    overflow-x: auto;
  }
  copilot-a2ui-node {
    display: block;
    min-width: 0;
    max-width: 100%;
  }

  .stack {
    display: flex;
    flex-direction: column;
    gap: var(--a2ui-spacing-m);
    margin: 0;
    padding: 0;
    list-style: none;
  }
  .Row > .stack {
    flex-direction: row;
  }
  .Row > .stack:has(> :is(.Button, .Card, .TextField, .DateTimeInput)) {
    flex-wrap: wrap;
  }
  .Row > .stack > :is(.Text, .Icon, .CheckBox, .Image, .Row) {
    min-width: auto;
  }
  .Row > .stack:not([data-align]) > :is(.Text, .Button) {
    align-self: baseline;
  }
  .Row > .stack > .Image > .mediumFeature {
    width: 8rem;
  }
  .Row > .stack > :is(.TextField, .Slider, .DateTimeInput) {
    flex: 1 1 9rem;
  }
  .Row > .stack > .Icon {
    align-self: center;
  }
  .Column > .stack {
    height: 100%;
  }
  .stack.horizontal {
    flex-direction: row;
    overflow-x: auto;
  }
  .horizontal > li {
    flex: none;
    max-width: 80%;
  }
  [data-align='start'] {
    align-items: start;
  }
  [data-align='center'] {
    align-items: center;
  }
  [data-align='end'] {
    align-items: end;
  }
  [data-justify='center'] {
    justify-content: center;
  }
  [data-justify='end'] {
    justify-content: end;
  }
  [data-justify='spaceBetween'] {
    justify-content: space-between;
  }
  [data-justify='spaceAround'] {
    justify-content: space-around;
  }
  [data-justify='spaceEvenly'] {
    justify-content: space-evenly;
  }
  [data-justify='stretch'] > * {
    flex-grow: 1;
  }
  .Column > .stack > :is(.Divider, .Slider, .Row:has(> [data-justify^='space'])) {
    align-self: stretch;
  }
  .Card,
  dialog {
    padding: 1rem;
    border: var(--_line);
    border-radius: var(--a2ui-border-radius);
    background: var(--a2ui-color-surface);
    color: inherit;
    overflow-x: auto;
  }
  hr {
    margin: 0;
    border: 0;
    border-block-start: var(--_line);
  }
  hr[aria-orientation='vertical'] {
    height: 100%;
    min-height: 1em;
    border-inline-start: var(--_line);
  }
  dialog {
    width: min(30rem, 100vw - 2rem);
  }
  dialog::backdrop {
    background: #0007;
  }
  .close {
    float: inline-end;
    color: var(--_muted);
  }
  [role='tablist'] {
    display: flex;
    margin-block-end: var(--a2ui-spacing-m);
    border-block-end: var(--_line);
    overflow-x: auto;
  }
  button[role='tab'] {
    flex: none;
    border-width: 0 0 2px;
    border-color: transparent;
    border-radius: 0;
    color: var(--_muted);
    outline-offset: -2px;
  }
  button[aria-selected='true'] {
    border-color: var(--a2ui-color-primary);
    color: inherit;
  }
`;
