/** Named character references, without the `&` and `;`. */
export type Entities = Record<string, string>;

/** The names that replies commonly use. HTML has two thousand, which weigh as much as the parser. */
export const commonEntities: Entities = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: '\u00a0' };

const REFERENCE = /&(?:#(\d{1,7})|#[xX]([\da-fA-F]{1,6})|([a-zA-Z][a-zA-Z\d]{1,31}));/g;

/** Decodes character references. A name that is not in `entities` stays, and `onUnknown` is called. */
export function decodeEntities(text: string, entities: Entities, onUnknown?: () => void): string {
  if (!text.includes('&')) return text;
  return text.replace(REFERENCE, (reference, decimal?: string, hex = '', name?: string) => {
    if (!name) return fromCodePoint(decimal ? Number(decimal) : parseInt(hex, 16));
    if (Object.hasOwn(entities, name)) return entities[name]!;
    onUnknown?.();
    return reference;
  });
}

function fromCodePoint(code: number): string {
  const isSurrogate = code >= 0xd800 && code <= 0xdfff;
  return code > 0 && code <= 0x10ffff && !isSurrogate ? String.fromCodePoint(code) : '\ufffd';
}
