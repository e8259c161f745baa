import { sendKeys } from '@web/test-runner-commands';
import '../../../src/index.js';
import type { CopilotChat } from '../../../src/index.js';
import { ScriptedAgent } from '../../../src/testing/index.js';

type Script = ConstructorParameters<typeof ScriptedAgent>[0];

export const stage = document.body.appendChild(document.createElement('main'));
afterEach(() => stage.replaceChildren());

export const nextTask = () => new Promise((resolve) => setTimeout(resolve));

/** Resolves after a layout, and the observers that it wakes. */
export const nextFrame = async () => {
  await new Promise(requestAnimationFrame);
  await nextTask();
};

export async function until<T>(condition: () => T, what = String(condition)): Promise<NonNullable<T>> {
  for (const deadline = Date.now() + 20_000; Date.now() < deadline; await nextTask()) {
    const value = await condition();
    if (value) return value;
  }
  throw new Error(`Gave up waiting for ${what}`);
}

/** A chat on the page, 420 by 500 pixels, that talks to a scripted agent. */
export function mountChat(
  script: Script = [],
  properties: Partial<CopilotChat> = {},
  parent: Element = stage,
) {
  const agent = new ScriptedAgent(script);
  const chat = Object.assign(document.createElement('copilot-chat'), { agent, ...properties });
  chat.style.cssText = 'width: 420px; height: 500px';
  parent.append(chat);
  return { chat, agent };
}

export const all = (chat: CopilotChat, selector: string) => [
  ...chat.shadowRoot!.querySelectorAll<any>(selector),
];
export const part = (chat: CopilotChat, name: string) => all(chat, `[part~=${name}]`)[0];
export const textOf = (node: Node | undefined) => node?.textContent!.replace(/\s+/g, ' ').trim() ?? '';
export const texts = (chat: CopilotChat, name: string) => all(chat, `[part~=${name}]`).map(textOf);
export const focused = (chat: CopilotChat) => chat.shadowRoot!.activeElement;

export const buttons = (chat: CopilotChat, name: string): HTMLButtonElement[] =>
  all(chat, 'button').filter(
    (button) => (button.ariaLabel ?? textOf(button)) === name && button.checkVisibility(),
  );

/** Presses the last button with this name, once there is one. */
export async function press(chat: CopilotChat, name: string) {
  const button = await until(() => buttons(chat, name).at(-1), `the button "${name}"`);
  button.focus();
  button.click();
}

export async function type(chat: CopilotChat, text: string) {
  chat.focus();
  await sendKeys({ type: text });
}

/** The details of every such event from now on. */
export function record(target: EventTarget, name: string) {
  const details: any[] = [];
  target.addEventListener(name, (event) => details.push((event as CustomEvent).detail));
  return details;
}

/** Alternating questions and answers. */
export const history = (count: number, text = (index: number) => `Message ${index}`) =>
  Array.from({ length: count }, (_, index) => ({
    id: `m${index}`,
    role: index % 2 ? ('assistant' as const) : ('user' as const),
    content: text(index),
  }));

export const callMessage = (id: string, name: string, args: object = {}) => ({
  id: `asks-${id}`,
  role: 'assistant' as const,
  toolCalls: [{ id, type: 'function' as const, function: { name, arguments: JSON.stringify(args) } }],
});

export const finishedCall = (id: string, name: string, args: object = {}, content = 'ok') => [
  callMessage(id, name, args),
  { id: `answers-${id}`, role: 'tool' as const, toolCallId: id, content },
];

export const saidIn = (request: { messages: any[] } | undefined) =>
  request?.messages.map(({ content }) => content);

let tags = 0;
export const freshTag = () => `test-element-${++tags}`;

export function define(element: CustomElementConstructor) {
  const tag = freshTag();
  customElements.define(tag, element);
  return tag;
}
