import { COMPONENT_TAG, type ComponentHost } from './views/types.js';

/**
 * Keeps the focus with its row when the agent reorders a list. Rows are drawn by position, so the focused field would
 * otherwise come to belong to another item. `followRow` gives a row's new data path, or nothing if the row is gone.
 */
export function moveFocusWithRow(
  surface: HTMLElement,
  followRow: (path: string) => string | undefined,
): void {
  const focused = surface.querySelector<HTMLElement>(':focus');
  const context = focused?.closest<ComponentHost>(COMPONENT_TAG)?.context;
  if (!focused || !context) return;
  const newPath = followRow(context.dataContext.path);
  if (newPath === context.dataContext.path) return;

  const { id } = context.componentModel;
  focused.blur();
  // The components draw themselves in microtasks, so the row is in its new place by the next task.
  setTimeout(() => {
    const moved = [...surface.querySelectorAll<ComponentHost>(COMPONENT_TAG)].find(
      (each) => each.context.componentModel.id === id && each.context.dataContext.path === newPath,
    );
    moved?.querySelector<HTMLElement>(focused.localName)?.focus({ preventScroll: true });
  });
}
