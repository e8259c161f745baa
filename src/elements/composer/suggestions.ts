import { html, nothing } from 'lit';
import type { SuggestedMessage } from '../../core/composer/types.js';
import { textButton } from '../shared/buttons.js';

/** A button for each suggestion, which sends its message. */
export function renderSuggestions(
  suggestions: readonly SuggestedMessage[],
  send: (message: string) => unknown,
): unknown {
  if (!suggestions.length) return nothing;
  const buttons = suggestions.map(({ title, message }) =>
    textButton(title, () => send(message), 'suggestion'),
  );
  return html`<div class="suggestions">${buttons}</div>`;
}
