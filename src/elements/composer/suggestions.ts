import { html, nothing, type TemplateResult } from 'lit';
import type { Suggestion } from '../options.js';
import { textButton } from '../shared/buttons.js';

/** A button for each suggestion, which sends its message. */
export function renderSuggestions(
  suggestions: readonly Suggestion[] | undefined,
  send: (message: string) => unknown,
): unknown {
  if (!suggestions?.length) return nothing;
  const renderSuggestion = (suggestion: Suggestion): TemplateResult => {
    const { title, message } =
      typeof suggestion === 'string' ? { title: suggestion, message: suggestion } : suggestion;
    return textButton(title, () => send(message), 'suggestion');
  };
  return html`<div class="suggestions">${suggestions.map(renderSuggestion)}</div>`;
}
