/** The words that several features use. */
export const sharedLabels = {
  cancel: 'Cancel',
  dismiss: 'Dismiss',
};

/** Puts a name in place of a label's `{name}`. */
export const withName = (label: string, name: string): string => label.replaceAll('{name}', () => name);
