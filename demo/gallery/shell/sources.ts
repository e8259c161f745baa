import type { Story } from '../story.js';

export type Source = { name: string; load(): Promise<string> };

const files = import.meta.glob<string>(
  [
    '../stories/**/*.{ts,html,css}',
    '!**/*.story.ts',
    '../../trip-planner/*.{ts,html,css}',
    '../../react-native/*.{ts,tsx}',
    '../../{react,vue,angular,next}/src/**/*.{ts,tsx,vue,html}',
  ],
  { import: 'default', query: '?raw' },
);

/** The files that a story runs, with its main file first. */
export function sourcesOf(story: Story): Source[] {
  const paths = 'acts' in story ? storyPaths(story) : appPaths(story);
  return paths.map((path) => ({ name: nameOf(path), load: files[path]! }));
}

/** Next.js gives many files the same name, so theirs keep their folders. */
function nameOf(path: string): string {
  return path.split('/next/src/')[1] ?? path.split('/').at(-1)!;
}

function storyPaths({ folder, id }: Story): string[] {
  const names = [`${folder}/${id}.ts`, `${folder}/${id}.html`, 'page.css'];
  return names.map((name) => `../stories/${name}`).filter((path) => path in files);
}

function appPaths({ id }: Story): string[] {
  const paths = Object.keys(files).filter((path) => path.startsWith(`../../${id}/`));
  const isMain = (path: string): boolean => /\/(tools|app|assistant)\./i.test(path);
  return [...paths.filter(isMain), ...paths.filter((path) => !isMain(path))];
}
