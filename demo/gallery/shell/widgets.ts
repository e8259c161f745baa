import { html, type TemplateResult } from 'lit';

export function icon(path: string): TemplateResult {
  return html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${path} /></svg>`;
}

export function iconButton(label: string, path: string, onClick: () => void): TemplateResult {
  return html`<button class="icon-button" aria-label=${label} title=${label} @click=${onClick}>
    ${icon(path)}
  </button>`;
}

export type Choice<Value> = { value: Value; label: string; icon?: string };

/** A row of buttons of which one is pressed. */
export function segmented<Value>(
  name: string,
  choices: readonly Choice<Value>[],
  chosen: Value,
  choose: (value: Value) => void,
): TemplateResult {
  return html`<div class="segmented" role="group" aria-label=${name}>
    ${choices.map(
      ({ value, label, icon: path }) =>
        html`<button
          aria-label=${label}
          title=${label}
          aria-pressed=${value === chosen}
          @click=${() => choose(value)}
        >
          ${path ? icon(path) : label}
        </button>`,
    )}
  </div>`;
}
