import { css } from 'lit';

/** `--_above` and `--_below` are how much of the window is out of sight while a phone's keyboard is up. */
export const styles = css`
  .floating,
  .launcher {
    position: fixed;
    z-index: var(--copilot-z-index, 1000);
    box-shadow: 0 8px 32px #0003;
  }
  .floating {
    inset-block: var(--_above, 0px) var(--_below, 0px);
    inset-inline-end: 0;
    width: min(var(--copilot-panel-width, 26rem), 100%);
    border-inline-start: 1px solid var(--_border);
    border-radius: 0;
  }
  .floating :is(.scroller, .thread-groups) {
    overscroll-behavior: contain;
  }
  .focus-guard {
    position: fixed;
    top: 0;
  }
  .launcher {
    inset-inline-end: 20px;
    bottom: calc(20px + env(safe-area-inset-bottom));
    border-radius: 50%;
    font-size: 24px;
  }
  .panel[dir='rtl'] ~ .launcher {
    direction: rtl;
  }
  @media (min-width: 481px) and (min-height: 481px) {
    .popup {
      max-height: 42rem;
      margin: auto 20px 20px;
      height: calc(100% - 40px - var(--_above, 0px) - var(--_below, 0px));
      border: 1px solid var(--_border);
      border-radius: calc(var(--_radius) * 1.5);
    }
  }
  @media (max-width: 480px) {
    .floating {
      width: 100%;
      padding-bottom: env(safe-area-inset-bottom);
      border: 0;
    }
  }
`;
