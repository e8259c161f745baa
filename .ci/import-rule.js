import { dirname, relative, resolve, sep } from 'node:path';

const SOURCE = resolve(import.meta.dirname, '../src');
const CORE = ['core', 'transports', 'protocol'];
const VIEW = ['index', 'elements', 'markdown', ...CORE];

/** For each folder of src: the folders it may import, and those it may only load on need or take types from. */
const LAYERS = {
  browser: { imports: [...VIEW, 'generative'] },
  react: { imports: [...VIEW, 'adapter'], lazy: ['generative'] },
  'react-native': { imports: [...CORE, 'adapter', 'react'] },
  vue: { imports: [...VIEW, 'adapter'], lazy: ['generative'] },
  angular: { imports: [...VIEW, 'adapter'], lazy: ['generative'] },
  adapter: { imports: VIEW, lazy: ['generative'] },
  testing: { imports: CORE },
  index: { imports: VIEW, lazy: ['generative'] },
  generative: { imports: ['elements', 'markdown', ...CORE] },
  elements: { imports: ['markdown', ...CORE], lazy: ['generative'] },
  markdown: { imports: [] },
  storage: { imports: CORE },
  core: { imports: ['transports', 'protocol'], lazy: ['storage'] },
  transports: { imports: ['protocol'] },
  protocol: { imports: [] },
};

const layerOf = (file) =>
  relative(SOURCE, file)
    .split(sep)[0]
    .replace(/\.[jt]s$/, '');

/** An ESLint rule: imports between the folders of src run one way. */
export const oneWayImports = {
  meta: { type: 'problem', schema: [] },
  create(context) {
    const from = layerOf(context.filename);
    const { imports = [], lazy = [] } = LAYERS[from] ?? {};

    function check(node) {
      const path = node.source?.value;
      if (typeof path !== 'string' || !path.startsWith('.')) return;
      const to = layerOf(resolve(dirname(context.filename), path));
      if (to === from || imports.includes(to)) return;
      if (!lazy.includes(to)) {
        context.report({ node, message: `${from} may not import ${to}.` });
      } else if (node.type !== 'ImportExpression' && (node.importKind ?? node.exportKind) !== 'type') {
        context.report({ node, message: `${from} may reach ${to} only by import() or import type.` });
      }
    }

    return { 'ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration': check };
  },
};
