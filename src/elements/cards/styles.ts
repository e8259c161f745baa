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
  .tool summary {
    padding: 0.55em 0.8em;
    color: var(--_muted);
  }
  .tool code {
    overflow: hidden;
    color: var(--_text);
    font: 0.875em var(--_mono);
    text-overflow: ellipsis;
  }
  .tool summary small {
    flex: none;
    margin-inline-start: auto;
  }
  .tool > small {
    margin: 0 0.95em 0.2em;
  }
  .reason {
    margin: 0.3em 0.95em 0;
  }
  .reason,
  .failed svg:first-child {
    color: var(--_danger);
  }
  /* The spinner appears after a delay, so a quick call never shows it. */
  .busy svg:first-child {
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
