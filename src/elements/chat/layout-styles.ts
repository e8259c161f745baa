import { css } from 'lit';

/**
 * The frame of the chat. Each public token is resolved here into a private one, which all other styles use.
 * The chat fills a parent that has a height, and otherwise has a height of its own.
 */
export const layoutStyles = css`
  :host {
    --_text: var(--copilot-text, light-dark(#1b1d22, #ececf1));
    --_muted: var(--copilot-muted, light-dark(#5f6470, #a2a6b1));
    --_background: var(--copilot-background, light-dark(#fff, #17181c));
    --_surface: var(--copilot-surface, light-dark(#f3f4f6, #25272d));
    --_border: var(--copilot-border, light-dark(#e0e2e7, #363941));
    --_accent: var(--copilot-accent, light-dark(#3455db, #9db1ff));
    --_on-accent: var(--copilot-on-accent, light-dark(#fff, #11152b));
    --_danger: var(--copilot-danger, light-dark(#bb2532, #ff9a9a));
    --_radius: var(--copilot-radius, 12px);
    --_mono: var(--copilot-font-mono, ui-monospace, SFMono-Regular, Menlo, Consolas, monospace);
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
  .panel {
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
