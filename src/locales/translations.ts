import { LazyModule } from '../util/lazy-module.js';
import type { PluralLabel } from './format.js';

/** Every label of the chat in one language. A test compares each with the English ones. */
export type Translation = Readonly<Record<string, string | PluralLabel>>;

/** The shipped translations, by language. There is one for each, which serves all of its regions. */
const TRANSLATIONS = new Map<string, LazyModule<{ default: Translation }>>([
  ['ar', new LazyModule(() => import('./ar.js'))],
  ['de', new LazyModule(() => import('./de.js'))],
  ['es', new LazyModule(() => import('./es.js'))],
  ['fr', new LazyModule(() => import('./fr.js'))],
  ['it', new LazyModule(() => import('./it.js'))],
  ['ja', new LazyModule(() => import('./ja.js'))],
  ['ko', new LazyModule(() => import('./ko.js'))],
  ['nl', new LazyModule(() => import('./nl.js'))],
  ['pl', new LazyModule(() => import('./pl.js'))],
  ['pt', new LazyModule(() => import('./pt-BR.js'))],
  ['tr', new LazyModule(() => import('./tr.js'))],
  ['zh', new LazyModule(() => import('./zh-CN.js'))],
]);

const RIGHT_TO_LEFT = ['ar', 'ckb', 'dv', 'fa', 'he', 'ps', 'sd', 'ug', 'ur', 'yi'];

const languageOf = (locale = ''): string => locale.split(/[-_]/)[0]!.toLowerCase();

/** Returns a tag that `Intl` accepts, such as `pt-BR` for `pt_br`, or `undefined` if there is none. */
export function canonicalLocale(locale: string | null | undefined): string | undefined {
  if (!locale) return undefined;
  try {
    return Intl.getCanonicalLocales(locale.replaceAll('_', '-'))[0];
  } catch {
    console.warn(`copilot-chat: the locale "${locale}" is not a language tag such as "de" or "pt-BR".`);
    return undefined;
  }
}

export const isRightToLeft = (locale: string | undefined): boolean =>
  RIGHT_TO_LEFT.includes(languageOf(locale));

const moduleFor = (locale: unknown): LazyModule<{ default: Translation }> | undefined =>
  typeof locale === 'string' ? TRANSLATIONS.get(languageOf(locale)) : undefined;

/** Returns a locale's translation if it has loaded. If it has one that has not, `onLoad` is called once it has. */
export const translationFor = (locale: string | undefined, onLoad: () => void): Translation | undefined =>
  moduleFor(locale)?.get(onLoad)?.default;

/** A promise while a locale's translation is being fetched, and otherwise `undefined`. It never rejects. */
export const loadingTranslation = (locale: string | undefined): Promise<unknown> | undefined =>
  moduleFor(locale)?.loading;
