// Vite plugins for the script builds.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';

/** Adds a file to the build. */
export function emit(fileName: string, source: string): Plugin {
  return {
    name: `emit ${fileName}`,
    generateBundle() {
      this.emitFile({ type: 'asset', fileName, source });
    },
  };
}

/** Writes the licence of every package that has code in the bundle. */
export function licences(fileName: string): Plugin {
  function describe(folder: string): string {
    const { name, version, license, author } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const texts = readdirSync(folder)
      .filter((file) => /^(licen[cs]e|notice|copying)/i.test(file))
      .map((file) => readFileSync(join(folder, file), 'utf8').trim());
    if (texts.length === 0 && license === 'MIT') {
      // The package names its licence but ships no text. The terms are the same as ours.
      const holder = author?.name ?? author ?? `the authors of ${name}`;
      texts.push(
        readFileSync('LICENSE', 'utf8')
          .replace(/^Copyright .*/m, `Copyright (c) ${holder}`)
          .trim(),
      );
    }
    return [`## ${name} ${version} (${license})`, ...texts].join('\n\n');
  }

  return {
    name: 'licences',
    generateBundle(_options, bundle) {
      const folders = Object.values(bundle)
        .flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []))
        .flatMap(
          (id) => /^[^\0].*\/node_modules\/(@[^/]+\/)?[^/]+/.exec(id.replaceAll('\\', '/'))?.[0] ?? [],
        );
      const sections = [...new Set(folders)].map(describe).sort();
      const source = ['# Packages bundled in these scripts', ...sections].join('\n\n') + '\n';
      this.emitFile({ type: 'asset', fileName, source });
    },
  };
}
