/** Safari ends a composition before the key that ended it goes down, and then only the old key code tells. */
export const isComposing = (event: KeyboardEvent): boolean => event.isComposing || event.keyCode === 229;

/**
 * Keeps typing in the chat's own fields from a page's single-key shortcuts, which cannot see that it is typing:
 * from outside, the target is the chat. Tab, Escape and modified keys go on.
 */
export function containTyping(event: KeyboardEvent): void {
  const field = event.target as Element;
  if (field.getRootNode() !== event.currentTarget || !field.matches('input, textarea, select')) return;
  const modified = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState('AltGraph');
  if (isComposing(event) || !(modified || event.key === 'Tab' || event.key === 'Escape'))
    event.stopPropagation();
}

/** A listener for a text area's `keydown` and `beforeinput`: Enter submits, unless it belongs to an IME. */
export function submitOnEnter(submit: () => void): (event: KeyboardEvent | InputEvent) => void {
  let entered = false;
  return (event) => {
    if ('key' in event) {
      entered = event.key === 'Enter' && !event.shiftKey;
      if (!entered || isComposing(event)) return;
    } else if (!entered || event.inputType !== 'insertLineBreak') {
      return;
    }
    // A Korean IME commits its syllable and then lets the same Enter through, as a line break.
    event.preventDefault();
    if (!event.isComposing) submit();
  };
}
