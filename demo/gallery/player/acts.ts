import type { CopilotChat } from 'copilot-chat-element';
import { findButton, findField, findFilePicker, nextFrame } from './find-control.js';

/** Something that the person in a story does. Buttons and fields are named by their labels. */
export type Act =
  /** Sends a message. `chat` counts the page's chats from 0. */
  | { send: string; chat?: number }
  /** Runs the agent with no new message. */
  | { run: true }
  /** Sets the story up again, as reloading its page would. */
  | { reload: true }
  /** Attaches a small text file with this name. */
  | { attach: string }
  | { fill: string; value: string }
  /** Presses a key, such as `Enter`, in a field. */
  | { key: string; in: string }
  /**
   * Presses the button with exactly this label. `nth` chooses among several, and -1 is the last.
   * An act waits until the chat is idle or asks a question, unless `after` names the event that it follows.
   */
  | { click: string; nth?: number; after?: string };

export function describeAct(act: Act): string {
  if ('send' in act) return `Send “${act.send}”`;
  if ('click' in act) return `Press ${act.click}`;
  if ('key' in act) return `Press ${act.key}`;
  if ('fill' in act) return `Fill in ${act.fill}`;
  if ('attach' in act) return `Attach ${act.attach}`;
  return 'run' in act ? 'Start a run' : 'Reload the page';
}

/** Whether the player should stop before this act, so that the viewer can do it. */
export function isViewersTurn(act: Act): boolean {
  return 'fill' in act || ('click' in act && !act.after);
}

/** Does to the page what a person would. */
export async function performAct(act: Exclude<Act, { reload: true }>, chats: CopilotChat[]): Promise<void> {
  const index = 'chat' in act ? (act.chat ?? 0) : 0;
  const chat = chats[index];
  if (!chat)
    throw new Error(`The story uses chat ${index}, but its page has ${chats.length}, counted from 0.`);

  // A person is slower than the features that the chat loads on first use.
  if ('fill' in act) await chat.updateComplete;

  if ('send' in act) void chat.send(act.send);
  else if ('run' in act) void chat.run();
  else if ('click' in act) await click(await findButton(chat, act.click, act.nth));
  else if ('fill' in act) fill(await findField(chat, act.fill), act.value);
  else if ('key' in act) pressKey(await findField(chat, act.in), act.key);
  else attach(await findFilePicker(chat), act.attach);
  await nextFrame();
}

/** Some buttons move the focus into the story. A viewer who is stepping by keyboard gets it back. */
async function click(button: HTMLElement): Promise<void> {
  const focused = document.activeElement as HTMLElement;
  button.click();
  await nextFrame();
  if (document.activeElement?.localName === 'iframe') focused.focus({ preventScroll: true });
}

function fill(field: HTMLInputElement, value: string): void {
  field.value = value;
  field.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
}

function pressKey(field: HTMLInputElement, key: string): void {
  field.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true, composed: true, cancelable: true }));
}

function attach(picker: HTMLInputElement, filename: string): void {
  const transfer = new DataTransfer();
  transfer.items.add(new File(['Casa da Ribeira, 12 to 15 March'], filename, { type: 'text/plain' }));
  picker.files = transfer.files;
  picker.dispatchEvent(new Event('change', { bubbles: true }));
}
