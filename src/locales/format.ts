/** A label that depends on a number, with a text for each of the language's plural categories. */
export type PluralLabel = { readonly [Category in Intl.LDMLPluralRule]?: string } & {
  readonly other: string;
};

/** Labels carry the locale that their numbers, dates and plurals follow. Without one, that is the device's. */
export interface Localized {
  readonly locale?: string;
}

/** Making a formatter costs far more than using one. */
const numberFormats = new Map<string | undefined, Intl.NumberFormat>();

export function formatNumber(value: number, locale: string | undefined): string {
  // The default of three decimals would turn a limit of 0.0001 into 0.
  const format = numberFormats.get(locale) ?? new Intl.NumberFormat(locale, { maximumFractionDigits: 20 });
  numberFormats.set(locale, format);
  return format.format(value);
}

/** Without a locale the labels are English. Hermes, React Native's engine, may have no plural rules. */
function pluralForm(label: PluralLabel, count: number, locale = 'en'): string {
  if (!Intl.PluralRules) return (count === 1 && label.one) || label.other;
  return label[new Intl.PluralRules(locale).select(count)] ?? label.other;
}

/** Returns a label with each `{placeholder}` filled in. `count`, or else `limit`, chooses a plural form. */
export function formatLabel<Key extends string>(
  labels: Localized & { readonly [Name in NoInfer<Key>]: string | PluralLabel },
  key: Key,
  values: Readonly<Record<string, string | number | undefined>>,
): string {
  const { locale } = labels;
  const label: string | PluralLabel = labels[key];
  const text =
    typeof label === 'string' ? label : pluralForm(label, Number(values.count ?? values.limit), locale);
  return text.replace(/\{(\w+)\}/g, (placeholder, name: string) => {
    const value = Object.hasOwn(values, name) ? values[name] : undefined;
    return typeof value === 'number' ? formatNumber(value, locale) : (value ?? placeholder);
  });
}
