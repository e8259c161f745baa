import type { CopilotChat } from 'copilot-chat-element';

/** An attribute of the chat that the viewer can change. */
export interface Control {
  attribute: string;
  about: string;
  /** A switch, a text field, or a choice whose first option is the default. */
  input: 'switch' | 'text' | readonly string[];
  example?: string;
}

/** A switch is on or off. Any other control has a text, which is empty for the default. */
export type ControlValue = boolean | string;

export const CONTROLS: Control[] = [
  { attribute: 'layout', about: 'Where the chat sits in the page', input: ['inline', 'popup', 'sidebar'] },
  { attribute: 'open', about: 'Whether a popup or sidebar is open', input: 'switch' },
  { attribute: 'thread-list', about: 'The list of conversations', input: 'switch' },
  { attribute: 'allow-attachments', about: 'Files in the composer', input: 'switch' },
  { attribute: 'feedback', about: 'Thumbs up and down on replies', input: 'switch' },
  { attribute: 'fork-threads', about: 'A server thread for each branch', input: 'switch' },
  {
    attribute: 'tool-call-display',
    about: 'Whether calls in a row are folded',
    input: ['grouped', 'separate'],
  },
  { attribute: 'show-steps', about: 'The steps of a run, as its progress', input: 'switch' },
  { attribute: 'heading-level', about: 'The level of a reply’s top heading', input: 'text', example: '3' },
  { attribute: 'math', about: 'Whether TeX is typeset', input: ['on', 'off'] },
  { attribute: 'max-follow-ups', about: 'Automatic runs in a row', input: 'text', example: '20' },
  { attribute: 'media-origins', about: 'Where replies may load media from', input: 'text', example: 'self' },
  { attribute: 'a2ui', about: 'Surfaces from a catalog', input: 'switch' },
  { attribute: 'open-generative-ui', about: 'Generated code, in a sandbox', input: 'switch' },
  { attribute: 'mcp-apps', about: 'Interfaces from MCP servers', input: 'switch' },
];

/** Reads the property, because a story may have set that and left the attribute alone. */
export function readControl(chat: CopilotChat, control: Control): ControlValue {
  const value: unknown = Reflect.get(chat, propertyOf(chat, control));
  return control.input === 'switch' ? isOn(value) : String(value ?? '');
}

/** The values that the viewer has chosen. Each fresh copy of the story gets them too. */
export class Overrides {
  readonly #values = new Map<Control, ControlValue>();
  /** What each chat's properties held before they were overridden. */
  readonly #originals = new WeakMap<CopilotChat, Map<Control, unknown>>();

  set(control: Control, value: ControlValue): void {
    this.#values.set(control, value);
  }

  applyTo(chats: readonly CopilotChat[]): void {
    for (const chat of chats) {
      for (const [control, value] of this.#values) this.#apply(chat, control, value);
    }
  }

  #apply(chat: CopilotChat, control: Control, value: ControlValue): void {
    const property = propertyOf(chat, control);
    const original = this.#originalOf(chat, control);
    if (value === false || value === '') {
      chat.removeAttribute(control.attribute);
      Reflect.set(chat, property, value === false ? false : undefined);
    } else if (value === true && isOn(original)) {
      // Switching a feature on again gives it back the options that the story set.
      Reflect.set(chat, property, original);
    } else {
      chat.setAttribute(control.attribute, value === true ? '' : value);
    }
  }

  #originalOf(chat: CopilotChat, control: Control): unknown {
    const originals = this.#originals.get(chat) ?? new Map<Control, unknown>();
    this.#originals.set(chat, originals);
    if (!originals.has(control)) originals.set(control, Reflect.get(chat, propertyOf(chat, control)));
    return originals.get(control);
  }
}

/** An attribute without a value gives its property an empty string, which also means on. */
function isOn(value: unknown): boolean {
  return value === '' || Boolean(value);
}

function propertyOf(chat: CopilotChat, { attribute }: Control): PropertyKey {
  const { elementProperties } = chat.constructor as typeof CopilotChat;
  const renamed = [...elementProperties].find(([, options]) => options.attribute === attribute);
  return renamed?.[0] ?? attribute;
}
