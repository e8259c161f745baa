import { tokenizeWith } from '@speed-highlight/core/tokenize';
import css from '@speed-highlight/core/languages/css.js';
import markup from '@speed-highlight/core/languages/html.js';
import js from '@speed-highlight/core/languages/js.js';
import ts from '@speed-highlight/core/languages/ts.js';
import { html } from 'lit';
import type { Story } from '../catalog.js';

export type Source = { name: string; load(): Promise<string> };

const files = import.meta.glob<string>(
  [
    '../stories/*.{ts,html,css}',
    '../../trip-planner/*.{ts,html,css}',
    '../../{react,vue,angular}/src/**/*.{ts,tsx,vue,html}',
  ],
  { import: 'default', query: '?raw' },
);

/** The files that make up a story: the very ones that the stage runs. */
export function sourcesOf({ id, app }: Story): Source[] {
  const paths = app
    ? Object.keys(files).filter((path) => path.startsWith(`../../${id}/`))
    : [`${id}.ts`, `${id}.html`, 'page.css']
        .map((name) => `../stories/${name}`)
        .filter((path) => path in files);
  const rank = (path: string): number => Number(!/\/(tools|app)\./i.test(path));
  return paths
    .sort((a, b) => rank(a) - rank(b))
    .map((path) => ({ name: path.split('/').at(-1)!, load: files[path]! }));
}

const languages = { css, html: markup, js, ts };

/** Text as spans, coloured by the language that the file's name ends in. */
export function highlight(text: string, name: string): unknown[] {
  const tokens: unknown[] = [];
  const language = name.endsWith('.css') ? css : /\.(html|vue)$/.test(name) ? markup : ts;
  tokenizeWith(
    text,
    language,
    (piece, type) => tokens.push(type ? html`<span class="token-${type}">${piece}</span>` : piece),
    { languages },
  );
  return tokens;
}
