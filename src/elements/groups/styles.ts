import { css } from 'lit';

export const groupStyles = css`
  .heading {
    display: grid;
    flex: 1;
  }
  .heading .name {
    font-weight: 500;
  }
  .line > .hosted:not([hidden]) {
    flex: 1;
    min-width: 0;
    color: var(--_text);
  }
  .line > .hosted::slotted(:not(:empty)) {
    margin-top: 0 !important;
  }
  [data-locked] > summary {
    cursor: default;
  }
  [data-locked] > summary > svg:last-child {
    visibility: hidden;
  }
  .group-parts {
    display: flow-root;
    padding: 0 0.8em 0.5em;
  }
  .group[open] > .group-parts:not(:empty) {
    padding-top: 0.25em;
    border-top: 1px solid var(--_border);
  }
  /* Boxes within boxes are noise, so the cards and groups inside a group are plain rows. */
  .group :is(.tool, .group) {
    margin: 0 -0.8em;
    border: 0;
  }
  .group .line {
    outline-offset: -2px;
  }
  .group-parts .line {
    padding-block: 0.35em;
  }
  .group .group[open] > .group-parts {
    margin-inline-start: 1.4em;
    padding-block: 0;
    border-top: 0;
    border-inline-start: 1px solid var(--_border);
  }
  .group .reason {
    margin: 0 0 0.3em;
    padding-inline-start: 2em;
  }
  .group :is(.reply, .reasoning) {
    margin-block: 0.4em;
    font-size: 0.93em;
  }
`;
