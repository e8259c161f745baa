import { css } from 'lit';

/** Each public token is resolved here into a private one, which all other styles use. */
export const tokenStyles = css`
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
  }
`;
