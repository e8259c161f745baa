import { dirname, relative, resolve, sep } from 'node:path';

const SOURCE = resolve(import.meta.dirname, '../../src');

const BASE = ['util', 'protocol'];
const HEADLESS = [...BASE, 'core', 'transports', 'headless', 'locales'];
const VIEW = [...HEADLESS, 'display', 'markdown', 'elements'];
const NATIVE = [...HEADLESS, 'markdown/parse', 'adapters/shared', 'adapters/react'];
const WEB_ADAPTER = { imports: [...VIEW, 'index', 'adapters/shared'], lazy: ['generative'] };

/**
 * The layers of src, from the bottom up. A layer is a folder with all that is in it. It may import itself
 * and its `imports`. It may reach the `lazy` layers only through `import()` and `import type`.
 */
const LAYERS = {
  util: { imports: [] },
  protocol: { imports: ['util'] },
  locales: { imports: BASE },
  core: { imports: BASE },
  display: { imports: [...BASE, 'core', 'locales'] },
  transports: { imports: [...BASE, 'core/ports'] },
  storage: { imports: [...BASE, 'core/ports'] },
  headless: { imports: HEADLESS, lazy: ['storage'] },
  testing: { imports: [...HEADLESS, 'storage'], lazy: ['elements'] },
  'markdown/parse': { imports: ['util'] },
  markdown: { imports: ['util'] },
  elements: { imports: VIEW, lazy: ['generative'] },
  generative: { imports: VIEW },
  index: { imports: VIEW, lazy: ['generative'] },
  browser: { imports: [...VIEW, 'index', 'generative'] },
  'adapters/shared': WEB_ADAPTER,
  'adapters/react': WEB_ADAPTER,
  'adapters/vue': WEB_ADAPTER,
  'adapters/angular': WEB_ADAPTER,
  // The native chat has the element's words, which need no DOM.
  'adapters/react-native/chat': {
    imports: [...NATIVE, 'adapters/react-native', 'display', 'elements/labels', 'elements/shared/labels'],
  },
  'adapters/react-native': { imports: NATIVE },
};

/** A file's path within src, without its extension: `core/ports/transport`. */
const moduleOf = (file) =>
  relative(SOURCE, file)
    .replaceAll(sep, '/')
    .replace(/\.[jt]sx?$/, '');

const isWithin = (module, layer) => module === layer || module.startsWith(`${layer}/`);

const isLazy = (node) => node.type === 'ImportExpression' || (node.importKind ?? node.exportKind) === 'type';

/** An ESLint rule: a layer of src imports only the layers below it. */
export const layers = {
  meta: { type: 'problem', schema: [] },
  create(context) {
    const importer = moduleOf(context.filename);
    const layer = Object.keys(LAYERS).find((name) => isWithin(importer, name));
    if (!layer) {
      const message = "This file is in no layer. Add its folder to the table in 'scripts/lint/layers.js'.";
      return { Program: (node) => context.report({ node, message }) };
    }
    const { imports, lazy = [] } = LAYERS[layer];

    function check(node) {
      const path = node.source?.value;
      if (typeof path !== 'string' || !path.startsWith('.')) return;
      const imported = moduleOf(resolve(dirname(context.filename), path));
      const isIn = (names) => names.some((name) => isWithin(imported, name));
      if (isIn([layer, ...imports])) return;
      if (!isIn(lazy)) {
        context.report({ node, message: `${layer} may not import ${imported}.` });
      } else if (!isLazy(node)) {
        context.report({ node, message: `${layer} may reach ${imported} only by import() or import type.` });
      }
    }

    return { 'ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration': check };
  },
};
