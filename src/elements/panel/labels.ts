/** The words of a popup or a sidebar. */
export const panelLabels = {
  openChat: 'Open chat',
  closeChat: 'Close chat',
};
