import { css } from 'lit';

/** The basic catalog's look. It reads the `--a2ui-*` tokens, which begin as the chat's, so a host's components match. */
export const styles = css`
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

  .surface .markdown a {
    color: var(--a2ui-color-primary);
  }
  [role='heading'] {
    font-weight: 600;
    line-height: 1.25;
  }
  .title-h1 {
    font-size: 1.75em;
  }
  .title-h2 {
    font-size: 1.4em;
  }
  .title-h3 {
    font-size: 1.15em;
  }
  .title-h5,
  .caption,
  .hint,
  .problem,
  legend,
  label > span {
    font-size: 0.875em;
  }
  .caption,
  .hint {
    color: var(--_muted);
  }
  svg {
    display: block;
    width: 1.35em;
    height: 1.35em;
    fill: currentColor;
  }
  .emoji {
    font-size: 1.35em;
    line-height: 1;
  }

  .media {
    display: block;
    width: 100%;
    border-radius: var(--_corner);
  }
  .mediumFeature {
    max-height: 16rem;
  }
  .largeFeature {
    max-height: 25rem;
  }
  .header {
    height: 10rem;
  }
  .smallFeature {
    width: 6rem;
  }
  .avatar {
    width: 2.75rem;
    height: 2.75rem;
    border-radius: 50%;
  }
  .media.icon {
    width: 1.5rem;
    height: 1.5rem;
  }
  button.media {
    display: flex;
    flex-direction: column;
    gap: 0.25em;
    padding: 0.75em 0.125em;
    border-style: dashed;
    background: var(--a2ui-color-secondary);
    color: var(--_muted);
    font-size: 0.8em;
    font-weight: 400;
    overflow-wrap: anywhere;
  }
  button:is(.avatar, .icon) {
    padding: 0;
  }
  button:is(.avatar, .icon) span {
    display: none;
  }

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
