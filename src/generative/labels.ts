import type { GenerativeHost, GenerativeLabels } from './options.js';

const ENGLISH: GenerativeLabels = {
  uiBuilding: 'Building the interface…',
  uiTitle: 'Generated interface',
  uiFailed: 'This interface could not be shown.',
  uiPartial: 'Part of this interface could not be shown.',
  uiUnfinished: 'This interface was not finished.',
  uiScriptFailed: 'This interface ran into an error.',
  uiLoadMedia: 'Load from {host}',
  uiFilter: 'Filter options',
  uiClose: 'Close',
  appLoading: 'Loading the app…',
  appTitle: 'App',
  appFailed: 'This app could not be shown.',
};

/** The page's wording of a string, or else the English one. */
export function label(host: GenerativeHost, key: keyof GenerativeLabels): string {
  return host.labels[key] ?? ENGLISH[key];
}
