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
    width: min(20em, 86%);
    padding: 0.5em;
    overflow-y: auto;
    border-inline-end: 1px solid var(--_border);
    background: var(--_background);
  }
  .threads ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  .threads li {
    display: flex;
    align-items: center;
    padding-inline-end: 0.3em;
    border-radius: calc(var(--_radius) * 0.75);
  }
  .threads li:is(:hover, :has([aria-current='true'])) {
    background: var(--_surface);
  }
  .threads > small {
    padding: 0.75em;
  }
  .thread {
    flex: 1;
    min-width: 0;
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
  .threads .button {
    color: var(--_danger);
  }
`;
