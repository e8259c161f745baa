import * as grammars from '@speed-highlight/core/languages';
import { tokenizeWith, type ShjLanguageData, type ShjToken } from '@speed-highlight/core/tokenize';
import { element, type VirtualNode } from './patch.js';

const languages: Record<string, ShjLanguageData> = { ...grammars };

const ALIASES = {
  bash: 'sh shell zsh console',
  c: 'h cpp c++ cc hpp objc',
  css: 'scss less',
  diff: 'patch',
  docker: 'dockerfile',
  go: 'golang',
  html: 'vue svelte',
  java: 'kotlin kt scala csharp cs c#',
  js: 'javascript jsx mjs cjs',
  json: 'jsonc json5 jsonl',
  make: 'makefile',
  md: 'markdown',
  pl: 'perl',
  py: 'python',
  rs: 'rust',
  ts: 'typescript tsx',
  xml: 'svg',
  yaml: 'yml',
};
for (const [name, aliases] of Object.entries(ALIASES)) {
  for (const alias of aliases.split(' ')) languages[alias] = languages[name]!;
}

/** Operators and variables keep the colour of the text, which saves most of the elements. */
const COLOURS: Partial<Record<ShjToken, string>> = {
  kwd: 'keyword',
  deleted: 'keyword',
  str: 'string',
  insert: 'string',
  cmnt: 'comment',
  num: 'literal',
  bool: 'literal',
  type: 'literal',
  class: 'name',
  func: 'name',
  section: 'name',
};

/** A very long word, gap or line is data rather than code, and some grammars take quadratic time on it. */
const UNBROKEN = /(?<!\w)\w{200}|(?<!\s)\s{200}|^.{2000}/m;

/** Some grammars take more than linear time, so longer code stays plain. The pieces of a block are shorter. */
const MAX_LENGTH = 8192;

/** `code` as coloured spans and plain text. */
export function highlight(code: string, language: string): VirtualNode[] {
  if (!Object.hasOwn(languages, language) || code.length > MAX_LENGTH || UNBROKEN.test(code)) return [code];
  const nodes: VirtualNode[] = [];
  let plain = '';
  const add = (text: string, token?: ShjToken) => {
    const colour = text && token && COLOURS[token];
    if (!colour) {
      plain += text;
      return;
    }
    if (plain) nodes.push(plain);
    nodes.push(element('span', { class: colour }, [text]));
    plain = '';
  };
  tokenizeWith(code, language, add, { languages });
  if (plain) nodes.push(plain);
  return nodes;
}
