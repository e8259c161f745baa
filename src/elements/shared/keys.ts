/** Whether a key belongs to an IME. Safari ends a composition before its last `keydown`, which has key code 229. */
export const isComposing = (event: KeyboardEvent): boolean => event.isComposing || event.keyCode === 229;

/**
 * Stops keys that are typed in a shadow root's own fields from reaching the page's single-key shortcuts.
 * The page sees the chat as their target, so it cannot tell that they are typing.
 * Tab, Escape and keys with a modifier still propagate.
 */
export function containTyping(root: EventTarget): void {
  const onKey = (event: KeyboardEvent): void => {
    const field = event.target as Element;
    if (field.getRootNode() !== root || !field.matches('input, textarea, select')) return;
    const modified = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState('AltGraph');
    const isForPage = modified || event.key === 'Tab' || event.key === 'Escape';
    if (isComposing(event) || !isForPage) event.stopPropagation();
  };
  for (const type of ['keydown', 'keypress', 'keyup']) root.addEventListener(type, onKey as EventListener);
}

/** Whether the device is used mainly by touch, and so most likely types on a keyboard on its screen. */
export const isTouchScreen = (): boolean => matchMedia('(pointer: coarse)').matches;

/**
 * Whether Enter alone sends in a chat. A keyboard on the screen has no Shift+Enter, so there Enter breaks the
 * line, unless the page has given the chat `enterkeyhint="send"`.
 */
export const enterSends = (chat: Element): boolean =>
  chat.getAttribute('enterkeyhint') === 'send' || !isTouchScreen();

/**
 * Returns a listener for a text area's `keydown` and `beforeinput`. Enter submits, unless it belongs to an IME.
 * Where Enter alone breaks the line, it submits with Ctrl or Cmd.
 * `intercept` is offered each Enter first, and returns whether it has used it.
 */
export function submitOnEnter(
  submit: () => void,
  intercept?: () => boolean,
): (event: KeyboardEvent | InputEvent) => void {
  let lastEnter: KeyboardEvent | undefined;
  return (event) => {
    if ('key' in event) lastEnter = event.key === 'Enter' && !event.shiftKey ? event : undefined;
    // A Korean IME commits its syllable, and then passes the same Enter on as a line break.
    const isForUs = 'key' in event ? !isComposing(event) : event.inputType === 'insertLineBreak';
    if (!lastEnter || !isForUs) return;
    if (!event.isComposing && intercept?.()) {
      event.preventDefault();
      return;
    }
    const { host: chat } = (event.target as Element).getRootNode() as ShadowRoot;
    if (!enterSends(chat) && !lastEnter.ctrlKey && !lastEnter.metaKey) return;
    event.preventDefault();
    if (!event.isComposing) submit();
  };
}
