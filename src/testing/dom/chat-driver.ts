import { validate } from '../../core/schema/validate.js';
import type { CopilotChat } from '../../elements/chat/chat.js';
import { ScriptedAgent } from '../scripted-agent.js';
import { findShown, nameOf, shownText } from './flat-tree.js';

const BUTTONS = 'button, summary, [role=button], [role=option], [type=checkbox], [type=radio]';
const FIELDS = 'textarea, select, input:not([type=checkbox], [type=radio], [type=file], [type=hidden])';
const UNUSABLE = '[inert], [disabled]';
const TURNS = '.chunk > .user, .chunk > .assistant';

// The timer is taken now, so that the driver still works after a test has installed fake ones.
const { setTimeout: realSetTimeout } = globalThis;
const nextTask = (): Promise<void> => new Promise((resolve) => realSetTimeout(resolve));

/** React warns about updates outside `act`, and a chat's come from its agent. Testing Library waits in the same way. */
async function withoutActWarnings(action: () => Promise<void>): Promise<void> {
  const flags = globalThis as { IS_REACT_ACT_ENVIRONMENT?: boolean };
  if (!flags.IS_REACT_ACT_ENVIRONMENT) return action();
  flags.IS_REACT_ACT_ENVIRONMENT = false;
  try {
    await action();
  } finally {
    flags.IS_REACT_ACT_ENVIRONMENT = true;
  }
}

/** A form's first answer would wait for this code to load, while the chat seems to be at rest. */
async function loadValidator(): Promise<void> {
  await validate({ type: 'null' }, null);
}

function enterText(field: Element, text: string): void {
  (field as HTMLElement).focus();
  // React ignores an `input` event after an assignment to `value`, so the prototype's setter is called.
  Reflect.set(Object.getPrototypeOf(field), 'value', text, field);
  field.dispatchEvent(new InputEvent('input', { bubbles: true, composed: true, inputType: 'insertText' }));
}

/** Returns the last of `candidates` with this name, or throws an error that lists the names. */
function findNamed<T extends Element>(candidates: T[], kind: string, name: string | RegExp): T {
  const matches = (text: string): boolean => (typeof name === 'string' ? text === name : name.test(text));
  const found = candidates.findLast((each) => matches(nameOf(each)));
  if (found) return found;
  const names = [...new Set(candidates.map(nameOf))].map((each) => `"${each}"`).join(', ');
  throw new Error(`The chat has no ${kind} named "${name}". It has: ${names || 'none'}.`);
}

function fillField(field: Element, text: string): void {
  const isList = field.localName === 'select';
  enterText(field, isList ? findNamed([...field.querySelectorAll('option')], 'option', text).value : text);
  // Lists, dates and lazy bindings take a value only once it is committed.
  field.dispatchEvent(new Event('change', { bubbles: true }));
}

/**
 * Uses a chat as a person does, and reads what it shows, cards included. Every action resolves as `settled` does.
 *
 * ```ts
 * const chat = new ChatDriver();
 * await chat.send('Refund my order');
 * await chat.click('Approve');
 * expect(chat.lastReply).toContain('Refunded');
 * ```
 */
export class ChatDriver {
  readonly element: CopilotChat;

  /** @param within A chat, or a node that holds one. The default is the document. */
  constructor(within: ParentNode = document) {
    const isChat = (within as Element).localName === 'copilot-chat';
    const element = isChat ? (within as CopilotChat) : within.querySelector('copilot-chat');
    if (!element) throw new Error('ChatDriver found no <copilot-chat>. Render the chat first.');
    if (!customElements.get('copilot-chat'))
      throw new Error("<copilot-chat> is not defined. Import 'copilot-chat-element' or an adapter first.");
    this.element = element;
  }

  /** Each turn as it is shown, without the buttons below it. */
  get transcript(): { role: 'user' | 'assistant'; text: string }[] {
    return findShown(this.element, TURNS).map((turn) => ({
      role: turn.classList.contains('user') ? 'user' : 'assistant',
      text: shownText(turn, '[part~=actions]'),
    }));
  }

  /** The text of the agent's last turn, if there is one. */
  get lastReply(): string | undefined {
    return this.transcript.findLast(({ role }) => role === 'assistant')?.text;
  }

  /** All that the chat shows, with its errors and suggestions. */
  get text(): string {
    return shownText(this.element, '[aria-live=polite], [aria-live=assertive]');
  }

  /** Adds text to what the composer holds. */
  type(text: string): Promise<void> {
    return this.#act(() => this.#type(text));
  }

  /** Types `text`, if there is any, and presses Send. */
  send(text = ''): Promise<void> {
    // While a run goes on, Send appears only once something has been typed.
    return this.#act(async () => {
      if (text) this.#type(text);
      await this.element.updateComplete;
      this.#part('send-button').click();
    });
  }

  /** Presses the button with this text or label, in the chat or in a card. Of several, it takes the last. */
  click(name: string | RegExp): Promise<void> {
    return this.#act(() => this.#control('button', BUTTONS, name).click());
  }

  /**
   * Replaces the text of the field with this label, in the chat or in a card. Of several, it takes the last.
   * In a `<select>` it chooses the option with that text.
   */
  fill(label: string | RegExp, text: string): Promise<void> {
    return this.#act(() => fillField(this.#control('field', FIELDS, label), text));
  }

  /** Resolves when the chat is idle, waits for a person or is held at a script's `pause`, and has drawn all it has. */
  settled(): Promise<void> {
    return withoutActWarnings(() => this.#settle());
  }

  #act(action: () => void | Promise<void>): Promise<void> {
    return withoutActWarnings(async () => {
      await loadValidator();
      await this.#drawn();
      await action();
      await this.#settle();
    });
  }

  async #settle(): Promise<void> {
    let isPaused = false;
    await this.#drawn();
    while (!isPaused && ['running', 'connecting'].includes(this.element.status)) {
      isPaused = await this.#statusChangeOrPause();
      await this.#drawn();
    }
  }

  /** Resolves to whether it was a pause. */
  #statusChangeOrPause(): Promise<boolean> {
    const { agent } = this.element.conversation.options;
    return new Promise((resolve) => {
      this.element.addEventListener('copilot-status', () => resolve(false), { once: true });
      if (agent instanceof ScriptedAgent) void agent.paused().then(() => resolve(true));
    });
  }

  async #drawn(): Promise<void> {
    await nextTask();
    await this.element.updateComplete;
    // A framework renders its cards a little after the chat has handed them their props.
    await nextTask();
  }

  #type(text: string): void {
    const input = this.#part('input') as HTMLTextAreaElement;
    enterText(input, input.value + text);
  }

  #part(name: string): HTMLElement {
    const [part] = findShown(this.element, `[part~=${name}]`, UNUSABLE);
    if (!part)
      throw new Error(`The composer's ${name} is not shown. Open the chat, or close its list of threads.`);
    return part as HTMLElement;
  }

  #control(kind: string, selector: string, name: string | RegExp): HTMLElement {
    return findNamed(findShown(this.element, selector, UNUSABLE), kind, name) as HTMLElement;
  }
}
