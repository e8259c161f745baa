// Finds buttons and fields on a story's page by their labels, shadow roots included.
import type { CopilotChat } from 'copilot-chat-element';

/** The wait is counted in frames, so that a story in a background tab waits instead of failing. */
const MAX_WAIT_IN_FRAMES = 360;

const BUTTONS = 'button:enabled, summary, [role=option]';
const FIELDS = ':is(input, textarea):enabled';

export function findButton(chat: CopilotChat, label: string, nth = 0): Promise<HTMLElement> {
  return waitFor(chat, BUTTONS, `the button “${label}”`, (buttons) =>
    buttons.filter((button) => labelOf(button) === label && button.checkVisibility()).at(nth),
  );
}

/** A field's label may go on with a hint or a mark, so its beginning is enough where none is equal. */
export function findField(chat: CopilotChat, label: string): Promise<HTMLInputElement> {
  return waitFor(chat, FIELDS, `the field “${label}”`, (fields) => {
    const exact = fields.find((field) => labelOf(field) === label);
    return exact ?? fields.find((field) => labelOf(field).startsWith(label));
  });
}

export function findFilePicker(chat: CopilotChat): Promise<HTMLInputElement> {
  return waitFor(chat, 'input[type=file]', 'a file input', (pickers) => pickers[0]);
}

export function nextFrame(): Promise<number> {
  return new Promise(requestAnimationFrame);
}

async function waitFor(
  chat: CopilotChat,
  selector: string,
  description: string,
  choose: (controls: HTMLInputElement[]) => HTMLInputElement | undefined,
): Promise<HTMLInputElement> {
  let controls: HTMLInputElement[] = [];
  for (let frame = 0; frame < MAX_WAIT_IN_FRAMES; frame++) {
    await nextFrame();
    if (!chat.isConnected) break;
    const elements = [...descendants(chat.ownerDocument.body)];
    controls = elements.filter((element): element is HTMLInputElement => element.matches(selector));
    const chosen = choose(controls);
    if (chosen) return chosen;
  }
  const labels = new Set(controls.map((control) => `“${labelOf(control)}”`));
  const found = [...labels].join(', ') || 'none';
  throw new Error(`The story waited for ${description}, which did not appear. The page has: ${found}.`);
}

function* descendants(parent: Element | ShadowRoot): Generator<Element> {
  if ('shadowRoot' in parent && parent.shadowRoot) yield* descendants(parent.shadowRoot);
  for (const child of parent.children) {
    yield child;
    yield* descendants(child);
  }
}

function labelOf(control: HTMLInputElement): string {
  const labelElement = control.labels?.[0] ?? control;
  const label = control.ariaLabel ?? labelElement.textContent;
  return label.trim().replace(/\s+/g, ' ');
}
