import mime from 'mime';
import textExtensions from 'textextensions';

const UNKNOWN = 'application/octet-stream';
/** The registered types of text files that say what the file is. Many others mislead: `.ts` is listed as a video. */
const TELLING_TEXT_TYPE = /^(text|image)\/|^application\/(json|xml|rtf)$/;

/** Common source files that the package's list lacks. A name with no dot counts as its own extension. */
const MORE_TEXT_EXTENSIONS =
  'cjs cts dockerfile gql graphql jsonl kt kts license makefile ndjson proto ps1 readme svelte swift tf'.split(
    ' ',
  );

/** The type that a person expects a file to have. Windows gives `.md` none, and calls `.csv` an Excel sheet. */
export function typeOf({ name, type }: File): string {
  const registered = mime.getType(name) ?? UNKNOWN;
  const extension = name.toLowerCase().split('.').at(-1)!;
  const isText = textExtensions.includes(extension) || MORE_TEXT_EXTENSIONS.includes(extension);
  if (!isText) return type && type !== UNKNOWN ? type : registered;
  return [type, registered].find((candidate) => TELLING_TEXT_TYPE.test(candidate)) ?? 'text/plain';
}

/** Applies `accept` as a file input does. Pasted and dropped files do not pass through one. */
export function isAccepted(file: File, accept: string): boolean {
  const patterns = accept
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);
  const types = [typeOf(file), file.type].flatMap((type = '') => [type, type.replace(/\/.*/, '/*')]);
  const matches = (pattern: string): boolean =>
    pattern.startsWith('.')
      ? file.name.toLowerCase().endsWith(pattern)
      : [...types, '*/*', '*'].includes(pattern);
  return !patterns.length || patterns.some(matches);
}
