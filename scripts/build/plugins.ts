// Vite plugins for the script builds.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { transformSync } from 'esbuild';
import { parseSync, Visitor, type Plugin } from 'vite';

/** Minifies `css` templates, and takes the indentation out of `html` and `svg` templates. */
export function minifyTemplates(): Plugin {
  const dedent = (text: string) => text.replace(/\s*\n\s*/g, '\n');

  function minifyCss(text: string): string {
    const { code, warnings } = transformSync(text, { loader: 'css', minify: true });
    if (warnings[0]) throw new Error(`${warnings[0].text}: ${warnings[0].location?.lineText}`);
    return code.trim();
  }

  return {
    name: 'minify-templates',
    transform: {
      filter: { id: { exclude: /node_modules/ }, code: /\b(css|html|svg)`/ },
      handler(code, id) {
        let output = '';
        let copied = 0;
        const edits: { start: number; end: number; text: string }[] = [];
        new Visitor({
          TaggedTemplateExpression({ tag, quasi: { quasis } }) {
            if (tag.type !== 'Identifier' || !['css', 'html', 'svg'].includes(tag.name)) return;
            // A style sheet with holes in it does not parse.
            const minify = tag.name === 'css' && quasis.length === 1 ? minifyCss : dedent;
            for (const { start, value } of quasis) {
              const from = code.indexOf(value.raw, start);
              const text = minify(value.cooked!).replace(/[\\`]|\$\{/g, '\\$&');
              if (text !== value.raw) edits.push({ start: from, end: from + value.raw.length, text });
            }
          },
        }).visit(parseSync(id, code, { lang: 'js' }).program);
        for (const { start, end, text } of edits.sort((a, b) => a.start - b.start)) {
          output += code.slice(copied, start) + text;
          copied = end;
        }
        return output + code.slice(copied);
      },
    },
  };
}

/** Leaves out zod's translations, which would be most of its weight. */
export function englishZod(): Plugin {
  return {
    name: 'english-zod',
    load: {
      filter: { id: /\/zod\/v4\/locales\/index\.js$/ },
      handler: () => `export { default as en } from './en.js';`,
    },
  };
}

/**
 * We use marked's lexer alone, but its module ends by making a default instance, which keeps the HTML renderer
 * in any bundle. This cuts that ending off, and lets the minifier see that three options are never set.
 */
export function markedLexerOnly(): Plugin {
  return {
    name: 'marked-lexer-only',
    transform: {
      filter: { id: /\/marked\.esm\.js$/ },
      handler(code) {
        const exported = (name: string) => new RegExp(`([\\w$]+) as ${name}\\b`).exec(code) ?? [];
        const instance = code.lastIndexOf(`=new ${exported('Marked')[1]};`);
        if (instance < 0) this.error('marked has changed its layout.');
        const lexer = code
          .slice(0, code.lastIndexOf('var ', instance))
          .replace(/this\.options\.(pedantic|extensions|silent)\b/g, 'undefined');
        return `${lexer}export { ${exported('Lexer')[0]}, ${exported('Tokenizer')[0]} };`;
      },
    },
  };
}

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
