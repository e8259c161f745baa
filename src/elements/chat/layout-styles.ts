import { css } from 'lit';

/**
 * The frame of the chat.
 * It fills a parent that has a height, and otherwise has a height of its own. `src/styles.css` repeats those measures.
 */
export const layoutStyles = css`
  :host {
    --_column: var(--copilot-content-width, 46rem);
    display: flex;
    box-sizing: border-box;
    min-width: 0;
    max-width: 100%;
    height: 100%;
    min-height: 0;
    contain: size;
    contain-intrinsic-size: 26rem 36rem;
  }
  :host(:state(floating)) {
    display: contents;
  }
  :host([hidden]),
  [hidden] {
    display: none !important;
  }
  * {
    box-sizing: border-box;
  }
  .panel,
  .body,
  .main {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
    min-height: 0;
  }
  /* A floating panel takes the focus from a click beside its controls, so that Escape still reaches it. */
  .panel {
    outline: none;
    overflow: hidden;
    border-radius: inherit;
    background: var(--_background);
    color: var(--_text);
    font: max(var(--copilot-font-size, 0.9375rem), var(--_least-size, 0px)) / 1.55
      var(--copilot-font, system-ui, sans-serif);
    text-align: start;
    overflow-wrap: break-word;
    white-space: normal;
  }
  .panel > .bar {
    display: flex;
    align-items: center;
    min-height: 3.25em;
    padding: 0 0.5em;
    border-bottom: 1px solid var(--_border);
  }
  .panel > .bar slot {
    display: block;
    flex: 1;
    min-width: 0;
    padding: 0 0.5em;
    font-weight: 600;
  }
  :host([data-hydrating]) > *,
  .bar.pending {
    visibility: hidden;
  }
  /*
   * The padding is on what is slotted, so an empty header has no height and the page's own padding wins.
   * Controls, images and custom elements get none, because it would replace the padding that they bring.
   */
  [part='header']:not(.bar) ::slotted(:is(div, header, nav, p, h1, h2, h3, h4, h5, h6, span, b, strong)) {
    padding: 0.75em 1.15em;
  }
  [part='header']:not(.bar) ::slotted(:is(span, b, strong):not([hidden])) {
    display: inline-block;
  }
  .body {
    position: relative;
  }
  .dock {
    position: relative;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.5em;
    width: min(100%, var(--_column));
    margin: 0 auto;
    padding: 0 0.75em 0.75em;
  }
  .dock[data-unplaced] {
    opacity: 0;
  }
  .dock > small,
  ::slotted([slot='footer']) {
    color: var(--_muted);
    font-size: 0.8em;
    text-align: center;
  }
  .announcer {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    white-space: nowrap;
  }
  /* iOS zooms in on a field with smaller text. */
  @media (pointer: coarse) {
    .panel {
      --_least-size: 16px;
    }
  }
  @media (prefers-reduced-motion: reduce) {
    * {
      animation: none !important;
    }
  }
`;
