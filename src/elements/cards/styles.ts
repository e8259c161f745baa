import { css } from 'lit';

export const cardStyles = css`
  .hosted {
    display: block;
  }
  /* Without !important, the page's CSS reset would win. */
  .hosted::slotted(:not(:empty)) {
    margin-top: 0.75em !important;
  }
  .card {
    margin-top: 0.75em;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
  }
  .card pre {
    max-height: 16em;
    margin: 0 0.95em 0.95em;
    padding: 0.6em 0.8em;
    overflow: auto;
    border-radius: calc(var(--_radius) * 0.66);
    background: var(--_surface);
    direction: ltr;
    font: 0.82em / 1.5 var(--_mono);
    white-space: pre-wrap;
  }
  .line {
    padding: 0.55em 0.8em;
    color: var(--_muted);
  }
  .name,
  .preview {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  /* These take their direction from their own text, but stay at the start of the line. */
  :is(.line, .heading):dir(ltr) > :is(.name, .preview) {
    text-align: left;
  }
  :is(.line, .heading):dir(rtl) > :is(.name, .preview) {
    text-align: right;
  }
  .name {
    color: var(--_text);
    font-size: 0.93em;
  }
  code.name {
    font: 0.875em var(--_mono);
  }
  /* The preview is drawn before the state, but read out after it. It gets only the room that is left. */
  .preview {
    flex: 1 1 0;
    font-size: 0.85em;
  }
  .state,
  .line > svg:last-child {
    flex: none;
    order: 1;
  }
  .reason {
    margin: 0.3em 0.95em 0;
  }
  .reason,
  .failed > summary > svg:first-child {
    color: var(--_danger);
  }
  /* The spinner appears after a delay, so a quick call never shows it. */
  .busy > svg,
  .busy > summary > svg:first-child {
    animation:
      wait 0.3s,
      spin 0.9s 0.3s linear infinite;
  }
  @keyframes wait {
    from,
    to {
      opacity: 0;
    }
  }
  @keyframes spin {
    to {
      rotate: 1turn;
    }
  }
`;
