import { canonicalLocale, type Translation, translationFor } from '../locales/translations.js';
import type { MarkdownOptions } from '../markdown/options.js';
import { mediaPolicy } from '../markdown/urls.js';
import { defined } from '../util/json.js';
import { type ChatLabels, defaultLabels, type Labels } from './labels.js';

const DEFAULT_HEADING_LEVEL = 3;

/** The chat's options that change how turns are drawn, as the page gave them. */
export interface DisplayOptions {
  locale?: string;
  labels?: Labels;
  headingLevel?: number;
  feedback: boolean;
  mediaOrigins?: string;
  math?: 'on' | 'off';
}

/** `DisplayOptions` with their defaults filled in. Views redraw when they are given another object. */
export interface Settings extends MarkdownOptions {
  labels: ChatLabels;
  feedback: boolean;
}

/**
 * Returns a function that resolves options to settings. Equal options give the same object, and so redraw nothing.
 * `onTranslated` is called when a translation has loaded, after which the same options give other settings.
 */
export function settingsResolver(onTranslated: () => void): (options: DisplayOptions) => Settings {
  let latest: { json: string; translation?: Translation; settings: Settings } | undefined;
  return (options) => {
    const json = JSON.stringify(options);
    const translation = translationFor(options.locale, onTranslated);
    if (latest?.json !== json || latest.translation !== translation) {
      latest = { json, translation, settings: resolve(options, translation) };
    }
    return latest.settings;
  };
}

function resolve(options: DisplayOptions, translation: Translation | undefined): Settings {
  const { locale, labels, headingLevel, feedback, mediaOrigins, math } = options;
  return {
    labels: { ...defaultLabels, ...translation, ...defined(labels ?? {}), locale: canonicalLocale(locale) },
    headingLevel: Math.min(6, Math.max(1, Math.trunc(headingLevel || DEFAULT_HEADING_LEVEL))),
    mayLoad: mediaPolicy(mediaOrigins),
    math,
    feedback,
  };
}
