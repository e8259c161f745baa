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
