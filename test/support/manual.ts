// The code samples of the manual.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';

/**
 * A page's samples in the given languages, by file name. A sample after a comment such as `<!-- main.ts -->` gets
 * that name, and continues any earlier sample of the same name.
 */
export function samplesOf(page: string, languages: string[]): Record<string, string> {
  const files: Record<string, string> = {};
  const samples = readFileSync(page, 'utf8').matchAll(/^(?:<!-- ([\w.]+) -->\n)?```(\w*)\n([^]*?)^```/gm);
  for (const [index, [, given, language, code]] of [...samples].entries()) {
    if (!languages.includes(language!)) continue;
    const name = given ?? `${basename(page, '.md')}-${index + 1}.${language}`;
    files[name] = (files[name] ?? '') + code;
  }
  return files;
}
