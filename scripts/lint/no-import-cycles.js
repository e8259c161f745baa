// The `no-cycle` rule of eslint-plugin-import passes over type imports, and those count here.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import ts from 'typescript';

/** The source file that a relative specifier names, or `undefined` for a package or a missing file. */
function resolveImport(importer, specifier) {
  if (!specifier.startsWith('.')) return undefined;
  const file = resolve(dirname(importer), specifier.replace(/\.js$/, '.ts'));
  return [file, `${file}x`].find((candidate) => existsSync(candidate));
}

/** Each file's imports. An editor keeps ESLint running, so an entry holds only until its file is saved again. */
const cache = new Map();

/** The files that a file imports in any way. TypeScript's scanner finds them without parsing the file. */
function importsOf(file) {
  const savedAt = statSync(file, { throwIfNoEntry: false })?.mtimeMs;
  if (savedAt === undefined) return [];
  if (cache.get(file)?.savedAt !== savedAt) {
    const { importedFiles } = ts.preProcessFile(readFileSync(file, 'utf8'));
    const imports = importedFiles.flatMap(({ fileName }) => resolveImport(file, fileName) ?? []);
    cache.set(file, { savedAt, imports });
  }
  return cache.get(file).imports;
}

/** The shortest chain of imports that leads from one file to another, both included, if there is one. */
function findChain(start, goal) {
  // A Map's iterator also visits the entries that are added meanwhile, which makes this a breadth-first search.
  const chains = new Map([[start, [start]]]);
  for (const [file, chain] of chains) {
    if (file === goal) return chain;
    for (const next of importsOf(file)) {
      if (!chains.has(next)) chains.set(next, [...chain, next]);
    }
  }
  return undefined;
}

/** An ESLint rule: no import leads back to its own file. Type imports and `import()` count. */
export const noImportCycles = {
  meta: { type: 'problem', schema: [] },
  create(context) {
    function check(node) {
      const specifier = node.source?.value;
      const imported = typeof specifier === 'string' && resolveImport(context.filename, specifier);
      const chain = imported && findChain(imported, context.filename);
      if (!chain) return;
      const names = [context.filename, ...chain].map((file) => relative(context.cwd, file));
      context.report({ node, message: `Import cycle: ${names.join(' → ')}` });
    }

    return {
      'ImportDeclaration, ImportExpression, TSImportType, ExportAllDeclaration, ExportNamedDeclaration':
        check,
    };
  },
};
