import { dirname, relative, resolve, sep } from 'node:path';

const SOURCE = resolve(import.meta.dirname, '../src');
const CORE = ['headless', 'core', 'transports', 'protocol', 'util'];
const VIEW = ['index', 'elements', 'markdown', ...CORE];

/** For each folder of src: the folders it may import, and those it may only load on need or take types from. */
const LAYERS = {
  browser: { imports: [...VIEW, 'generative'] },
  react: { imports: [...VIEW, 'shared'], lazy: ['generative'] },
  'react-native': { imports: [...CORE, 'shared', 'react'] },
  vue: { imports: [...VIEW, 'shared'], lazy: ['generative'] },
  angular: { imports: [...VIEW, 'shared'], lazy: ['generative'] },
  shared: { imports: VIEW, lazy: ['generative'] },
  testing: { imports: CORE },
  index: { imports: VIEW, lazy: ['generative'] },
  generative: { imports: ['elements', 'markdown', ...CORE] },
  elements: { imports: ['markdown', ...CORE], lazy: ['generative'] },
  markdown: { imports: [] },
  storage: { imports: CORE },
  headless: { imports: CORE, lazy: ['storage'] },
  core: { imports: CORE, lazy: ['storage'] },
  transports: { imports: ['core', 'protocol', 'util'] },
  protocol: { imports: ['util'] },
  util: { imports: [] },
};

const layerOf = (file) =>
  relative(SOURCE, file)
    .replace(`adapters${sep}`, '')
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
