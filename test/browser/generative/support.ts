import { sendMouse } from '@web/test-runner-commands';
import '../../../src/index.js';
import { ScriptedAgent } from '../../../src/testing/index.js';

type Script = ConstructorParameters<typeof ScriptedAgent>[0];

afterEach(() => document.querySelectorAll('copilot-chat').forEach((chat) => chat.remove()));

export const pause = { pause: true } as const;

export function mountChat(script: Script, properties: object) {
  const agent = new ScriptedAgent(script);
  const chat = Object.assign(document.createElement('copilot-chat'), { agent }, properties);
  const errors: { code: string; message: string }[] = [];
  chat.style.cssText = 'width: 600px; height: 550px';
  chat.addEventListener('copilot-error', ({ detail }) => errors.push(detail));
  document.body.append(chat);

  /** Searches the cards of generative UI, each of which is a shadow root. */
  const all = <T extends Element = HTMLInputElement>(selector: string) =>
    [...chat.querySelectorAll('div')].flatMap((box) => [
      ...(box.shadowRoot?.querySelectorAll<T>(selector) ?? []),
    ]);
  const texts = (selector: string) =>
    all(selector)
      .map(({ textContent }) => textContent.trim().replace(/\s+/g, ' '))
      .filter(Boolean);
  const find = <T extends Element = HTMLInputElement>(selector: string) => until(() => all<T>(selector)[0]);
  /** Waits for a card to say this, and gives all that it says. */
  const note = (pattern: RegExp) => until(() => texts('.note').find((text) => pattern.test(text)));
  return { chat, agent, errors, all, texts, find, note };
}

export async function until<T>(condition: () => T): Promise<NonNullable<T>> {
  const deadline = performance.now() + 25_000;
  for (;;) {
    const value = condition();
    if (value) return value;
    if (performance.now() > deadline) throw new Error(`Still not true: ${condition}`);
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}

export async function clickInside(frame: Element) {
  const { x, y } = frame.getBoundingClientRect();
  await sendMouse({ type: 'click', position: [Math.round(x + 20), Math.round(y + 10)] });
}

/** Collects the URLs that the page asks to open, for the length of one test. */
export function catchWindows() {
  const opened: unknown[][] = [];
  window.open = (...args) => {
    opened.push(args);
    return null;
  };
  return opened;
}

const { open } = window;
afterEach(() => {
  window.open = open;
});
