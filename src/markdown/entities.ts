const REFERENCE = /&(?:#(\d{1,7})|#[xX]([\da-fA-F]{1,6})|([a-zA-Z][a-zA-Z\d]{1,31}));/g;

const common = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: '\u00a0' };
let named: Record<string, string> = common;

/** Decodes character references. Calls `onUnknown` for a name that only the full table could tell. */
export function decodeEntities(text: string, onUnknown: () => void): string {
  return text.replace(REFERENCE, (reference, decimal?: string, hex = '', name?: string) => {
    if (!name) {
      const code = decimal ? +decimal : parseInt(hex, 16);
      const valid = code > 0 && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
      return valid ? String.fromCodePoint(code) : '\ufffd';
    }
    if (Object.hasOwn(named, name)) return named[name]!;
    if (named === common) onUnknown();
    return reference;
  });
}

/** Loads HTML's two thousand names, which weigh as much as the parser and are rarely needed. */
export async function loadEntities(): Promise<void> {
  named = (await import('character-entities')).characterEntities;
}
