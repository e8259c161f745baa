import { css } from 'lit';

export const styles = css`
  .shade,
  .threads {
    position: absolute;
    inset: 0;
    z-index: 2;
  }
  .shade {
    background: light-dark(#0002, #0007);
  }
  .threads {
    display: flex;
    flex-direction: column;
    width: min(20em, 86%);
    border-inline-end: 1px solid var(--_border);
    background: var(--_background);
  }
  .thread-field {
    min-width: 0;
    padding: 0.4em 0.7em;
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) * 0.75);
    background: var(--_background);
  }
  .thread-field:focus-visible {
    outline-offset: -1px;
  }
  .thread-search {
    margin: 0.6em 0.6em 0.2em;
  }
  .thread-search::placeholder {
    color: var(--_muted);
  }
  .thread-groups {
    padding: 0 0.6em 0.6em;
    overflow-y: auto;
  }
  /* What waits for the store is dimmed. The delay keeps a quick store from flickering. */
  .thread-groups[aria-busy='true'] > ul,
  .thread-groups li[aria-busy='true'] {
    opacity: 0.6;
    transition: opacity 0s 0.3s;
  }
  .threads small {
    padding: 0.9em 0.85em 0.3em;
  }
  /* This one is outside the padding of the groups, and has to line up with their text. */
  .threads > .problem {
    margin-inline: 0.7em;
  }
  .thread-heading {
    font-weight: 500;
  }
  .threads .problem,
  .threads .confirm,
  .threads .confirm:hover {
    color: var(--_danger);
  }
  .thread-groups > .button {
    margin: 0.5em 0.75em;
  }
  .threads ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  .threads li {
    display: flex;
    align-items: center;
    min-height: 2.4em;
    border-radius: calc(var(--_radius) * 0.75);
  }
  .threads li:is(:hover, [data-mode='deleting'], :has([aria-current='true'])) {
    background: var(--_surface);
  }
  .threads li > .thread-field,
  .thread {
    flex: 1;
    min-width: 0;
  }
  .thread {
    padding: 0.45em 0.75em;
    border-radius: inherit;
    text-align: start;
  }
  .thread[aria-current='true'] > span {
    font-weight: 600;
  }
  .thread > span {
    display: block;
    width: fit-content;
    max-width: 100%;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .threads li > .icon {
    width: 2em;
    height: 2em;
  }
  .threads .confirm {
    margin-inline-end: 0.25em;
    padding: 0.2em 0.8em;
  }
  /* Where there is a pointer, a row shows its buttons only when it is pointed at. */
  @media (hover: hover) {
    .threads li:not(:hover, :focus-within, [data-mode]) > .icon {
      /* Some assistive tools skip a button that has no size at all. */
      width: 1px;
      overflow: hidden;
      opacity: 0;
    }
  }
`;
