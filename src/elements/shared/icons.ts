import { html, type TemplateResult } from 'lit';

/** SVG outlines on a 24 by 24 grid. */
export const icons = {
  check: 'm5 13 4.5 4.5L19 7',
  chevron: 'm7 10 5 5 5-5',
  close: 'm6 6 12 12M18 6 6 18',
  copy: 'M11 9h7q2 0 2 2v7q0 2-2 2h-7q-2 0-2-2v-7q0-2 2-2M5 15q-1 0-1-2V6q0-2 2-2h7q2 0 2 1',
  down: 'M12 5v14m-6-6 6 6 6-6',
  edit: 'm4 20 1-5L16 4q1-1 2 0l2 2q1 1 0 2L9 19zM14 6l4 4',
  plus: 'M12 5v14M5 12h14',
  regenerate: 'M19.5 14A8 8 0 1 1 18 7l2 2m0-5v5h-5',
  ring: 'M12 4a8 8 0 1 0 8 8',
  stop: 'M8 8h8v8H8z',
  thumb: 'M8 11v9H4v-9h4l4-7q3 0 2 4l-.5 2H19q2 0 1.5 2L19 18q-.5 2-2 2H8',
  up: 'M12 19V5m-6 6 6-6 6 6',
  wait: 'M12 4a8 8 0 1 0 .01 0M12 8v4l3 2',
  warning: 'M12 3.5a8.5 8.5 0 1 0 .01 0M12 8v4.5m0 3.5v.01',
};

/** Draws one of `icons`, or any other outline on the same grid. */
export const icon = (path: string): TemplateResult =>
  html`<svg viewBox="0 0 24 24" aria-hidden="true"><path d=${path} /></svg>`;
