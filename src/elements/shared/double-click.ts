/**
 * Drops the second click of a double click if it lands on another of a shadow root's own buttons than the first.
 * The first click may have put that button under the pointer: Send in place of the launcher, or the next Approve.
 * A button that is drawn anew by each click, and is meant to be clicked again at once, has `data-repeats`.
 */
export function ignoreStrayClicks(root: EventTarget): void {
  let lastPressed: Element | null = null;
  const onMouse = (event: MouseEvent): void => {
    const button = (event.target as Element).closest('button');
    const isGuarded = button?.getRootNode() === root && !button.hasAttribute('data-repeats');
    if (event.detail > 1 && isGuarded && button !== lastPressed) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.type === 'click') {
      lastPressed = button;
    }
  };
  // `mousedown` would give the button the focus, and the next Space would press it.
  for (const type of ['mousedown', 'click']) root.addEventListener(type, onMouse as EventListener, true);
}
