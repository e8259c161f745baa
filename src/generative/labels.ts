import type { GenerativeHost, GenerativeLabels } from './options.js';

export const ENGLISH: GenerativeLabels = {
  uiBuilding: 'Building the interface…',
  uiTitle: 'Generated interface',
  uiFailed: 'This interface could not be shown.',
  uiPartial: 'Part of this interface could not be shown.',
  uiUnfinished: 'This interface was not finished.',
  uiScriptFailed: 'This interface ran into an error.',
  uiLoadMedia: 'Load from {host}',
  uiFilter: 'Filter options',
  uiClose: 'Close',
  uiWrongFormat: 'This is not in the expected format.',
  uiTooEarly: 'Choose {min} or later.',
  uiTooLate: 'Choose {max} or earlier.',
  uiActionQueued: 'Queued. This is sent when the assistant is ready.',
  uiActionNotSent: 'This was not sent. You can submit it again.',
  appLoading: 'Loading the app…',
  appTitle: 'App',
  appFailed: 'This app could not be shown.',
  appRetry: 'Retry',
  appExitFullscreen: 'Exit full screen',
  appDownloadQuestion: 'This app wants to download:',
  appDownload: 'Download',
  appCancelDownload: 'Cancel',
};

/** Returns the page's wording of a label, or else the English one, with each `{name}` replaced from `values`. */
export function label(
  host: GenerativeHost,
  key: keyof GenerativeLabels,
  values: Record<string, string> = {},
): string {
  const text = host.labels[key] ?? ENGLISH[key];
  return text.replace(/\{(\w+)\}/g, (placeholder, name: string) => values[name] ?? placeholder);
}
