import type { CopilotChat } from 'copilot-chat-element';

/** Something that the person in a story does. Buttons and fields are named by their labels. */
export type Act =
  | { send: string; chat?: number }
  | { run: true }
  | { reload: true }
  | { attach: string }
  | { fill: string; value: string }
  /** An act waits for the chat to come to rest, unless it follows an event (`after`). A `quiet` one starts no run. */
  | { click: string; after?: string; quiet?: true };

const PATIENCE_IN_FRAMES = 1200;

export function describeAct(act: Act): string {
  if ('send' in act) return `Send “${act.send}”`;
  if ('click' in act) return `Press ${act.click}`;
  if ('fill' in act) return `Fill in ${act.fill}`;
  if ('attach' in act) return `Attach ${act.attach}`;
  return 'run' in act ? 'Start a run' : 'Reload the page';
}

export function startsRun(act: Act): boolean {
  return 'send' in act || 'run' in act || ('click' in act && !act.quiet);
}

/** Whether the viewer should get the chance to do this themselves. */
export function isViewersTurn(act: Act): boolean {
  return 'fill' in act || ('click' in act && !act.after);
}

/** Does to the page what a person would. */
export async function perform(act: Exclude<Act, { reload: true }>, chats: CopilotChat[]): Promise<void> {
  const chat = chats[('chat' in act && act.chat) || 0]!;
  if ('send' in act) void chat.send(act.send);
  else if ('run' in act) void chat.run();
  else if ('click' in act) await press(await find(chat, 'button:enabled', act.click));
  else if ('fill' in act) {
    const field = await find(chat, ':is(input, textarea):enabled', act.fill);
    field.value = act.value;
    field.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  } else {
    const picker = await find(chat, 'input[type=file]');
    const transfer = new DataTransfer();
    transfer.items.add(new File(['Casa da Ribeira, 12 to 15 March'], act.attach, { type: 'text/plain' }));
    picker.files = transfer.files;
    picker.dispatchEvent(new Event('change', { bubbles: true }));
  }
  await nextFrame();
}

/** Some buttons move the focus, which a viewer who is stepping by keyboard must keep. */
async function press(button: HTMLElement): Promise<void> {
  const focused = document.activeElement as HTMLElement;
  button.click();
  await nextFrame();
  if (document.activeElement?.localName === 'iframe') focused.focus({ preventScroll: true });
}

/** Waits for the chat to draw a control. It counts frames, so a story in a background tab waits rather than fails. */
async function find(chat: CopilotChat, selector: string, name = ''): Promise<HTMLInputElement> {
  for (let frame = 0; frame < PATIENCE_IN_FRAMES && chat.isConnected; frame++) {
    await nextFrame();
    for (const element of descendants(chat)) {
      const control = element as HTMLInputElement;
      if (control.matches(selector) && nameOf(control).startsWith(name)) return control;
    }
  }
  throw new Error(`The story waited for “${name}”, which did not appear.`);
}

function* descendants(parent: Element | ShadowRoot): Generator<Element> {
  if ('shadowRoot' in parent && parent.shadowRoot) yield* descendants(parent.shadowRoot);
  for (const child of parent.children) {
    yield child;
    yield* descendants(child);
  }
}

function nameOf(control: HTMLInputElement): string {
  return (control.ariaLabel ?? (control.labels?.[0] ?? control).textContent).trim();
}

function nextFrame(): Promise<number> {
  return new Promise(requestAnimationFrame);
}
