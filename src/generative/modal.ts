/** Escape must only close the dialog. Without this it would close a popup chat instead. */
function containEscape(event: KeyboardEvent): void {
  if (event.key === 'Escape') event.stopPropagation();
}

/** Opens a dialog over the page. It closes if the chat is hidden, because it would keep the page inert, unseen. */
export function showModal(dialog: HTMLDialogElement): void {
  const observer = new ResizeObserver(() => {
    if (dialog.getClientRects().length > 0) return;
    observer.disconnect();
    dialog.close();
  });
  dialog.addEventListener('keydown', containEscape);
  dialog.showModal();
  observer.observe(dialog);
}
