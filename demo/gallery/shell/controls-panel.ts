import type { CopilotChat } from 'copilot-chat-element';
import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';

type Control = {
  name: string;
  about: string;
  input: 'switch' | 'text' | readonly string[];
  example?: string;
};

const CONTROLS: Control[] = [
  { name: 'layout', about: 'Where the chat sits in the page', input: ['inline', 'popup', 'sidebar'] },
  { name: 'open', about: 'Whether a popup or sidebar is open', input: 'switch' },
  { name: 'thread-list', about: 'The list of conversations', input: 'switch' },
  { name: 'allow-attachments', about: 'Files in the composer', input: 'switch' },
  { name: 'feedback', about: 'Thumbs up and down on replies', input: 'switch' },
  { name: 'heading-level', about: 'The level of a reply’s top heading', input: 'text', example: '3' },
  { name: 'max-follow-ups', about: 'Automatic runs in a row', input: 'text', example: '20' },
  { name: 'media-origins', about: 'Where replies may load media from', input: 'text', example: 'self' },
  { name: 'a2ui', about: 'Surfaces from a catalog', input: 'switch' },
  { name: 'open-generative-ui', about: 'Generated code, in a sandbox', input: 'switch' },
  { name: 'mcp-apps', about: 'Interfaces from MCP servers', input: 'switch' },
];

/** The attributes that the viewer has set (`null` for removed), which each new take of a story gets too. */
export class Overrides extends Map<string, string | null> {
  applyTo(chats: readonly CopilotChat[]): void {
    for (const chat of chats) {
      for (const [name, value] of this) {
        if (value === null) chat.removeAttribute(name);
        else chat.setAttribute(name, value);
      }
    }
  }
}

export function controlsPanel(
  chat: CopilotChat | undefined,
  set: (name: string, value: string | null) => void,
): TemplateResult {
  const rows = CONTROLS.map(
    (control) => html`
      <label class="control">
        <span><code>${control.name}</code><small>${control.about}</small></span>
        ${field(control, chat?.getAttribute(control.name) ?? null, (value) => set(control.name, value))}
      </label>
    `,
  );
  return html`<div class="controls">${rows}</div>`;
}

function field(
  { input, example = '' }: Control,
  value: string | null,
  set: (value: string | null) => void,
): TemplateResult {
  const change = (event: Event): void => {
    const target = event.target as HTMLInputElement;
    set(input === 'switch' ? (target.checked ? '' : null) : target.value.trim() || null);
  };
  if (input === 'switch')
    return html`<input type="checkbox" role="switch" .checked=${live(value !== null)} @change=${change} />`;
  if (input === 'text') return html`<input .value=${value ?? ''} placeholder=${example} @change=${change} />`;
  return html`<select @change=${change}>
    ${input.map((option) => html`<option .selected=${live(option === (value ?? input[0]))}>${option}</option>`)}
  </select>`;
}
