import temml, { type Options } from 'temml';

/** The longest TeX that is typeset. */
const MAX_LENGTH = 4000;
/** The largest space or rule that TeX may ask for, in ems and in points. */
const MAX_SIZE: [number, number] = [20, 200];

/** A few characters of these can ask for gigabytes. */
const UNBOUNDED = [
  // Macro definitions.
  /\\([egx]?def|let|futurelet|(new|renew|provide)command)(?![a-zA-Z])/,
  // A huge number of columns.
  /\\begin\s*\{align(ed)?at\*?\}(?!\s*\{\d\d?\})/,
  // Ways to hide that environment's name: spelling it with macros or comments, or moving it away from `\begin`.
  /\\begin(?![a-zA-Z]|\s*\{[a-zA-Z]+\*?\})/,
  /\\(@[a-zA-Z]|expandafter|TextOrMath)/,
];

/** Labels would become ids in the page, and references would become links. */
const MACROS = { '\\label': '\\@firstoftwo{}{#1}', '\\ref': '\\text{#1}', '\\eqref': '\\text{(#1)}' };

/** Only fonts of the system, or ones that the page has loaded. */
const MATH_STYLE = {
  fontFamily: `'Cambria Math', 'STIX Two Math', 'Noto Sans Math', 'Latin Modern Math', 'DejaVu Math TeX Gyre', math`,
  fontSize: '1.1em',
  whiteSpace: 'nowrap',
};

/** Firefox and Safari draw the lines that `<menclose>` asks for. Chromium needs styles in their place. */
const DRAWS_MENCLOSE = CSS.supports('(-moz-appearance: none) or (-webkit-backdrop-filter: none)');
const STRIKE = 'background: linear-gradient(to top left, #0000 47%, currentColor 0 53%, #0000 0)';

/** What Temml's classes stand for. A style sheet would have to be added to every shadow root with a formula. */
const CLASS_STYLES: Partial<Record<string, string>> = {
  'tml-left': 'text-align: left; text-align: -webkit-left',
  'tml-right': 'text-align: right; text-align: -webkit-right',
  'tml-tag': 'padding-left: 1em',
  'tml-fbox': 'padding: 0.25em; border: 1px solid',
  'tml-overline': DRAWS_MENCLOSE ? '' : 'padding-top: 0.1em; border-top: 1px solid',
  'tml-underline': DRAWS_MENCLOSE ? '' : 'padding-bottom: 0.1em; border-bottom: 1px solid',
};

/** A node of Temml's own tree. */
interface TemmlNode {
  attributes?: Record<string, string>;
  classes?: string[];
  style?: Record<string, string>;
  children?: TemmlNode[];
  toNode(): Node;
}

/**
 * `temml.render` gives no chance to move styles, and refuses to work in a page without a doctype. The cast is
 * needed because the package's types describe its CommonJS build.
 */
const { __renderToMathMLTree: toTree } = temml as unknown as {
  __renderToMathMLTree(tex: string, options: Options): TemmlNode;
};

/** `tex` as a `<math>` element, or `undefined` if it is invalid or over a limit. */
export function typeset(tex: string, display: boolean): Node | undefined {
  if (tex.length > MAX_LENGTH || UNBOUNDED.some((pattern) => pattern.test(tex))) return undefined;
  try {
    const tree = toTree(tex, {
      displayMode: display,
      annotate: true,
      throwOnError: true,
      maxSize: MAX_SIZE,
      macros: { ...MACROS },
    });
    // A wide formula has to scroll from its start. `max-content` would stretch a numbered one without limit.
    tree.style = { ...tree.style, ...MATH_STYLE, minWidth: display ? 'min-content' : '' };
    applyStyles(tree);
    return tree.toNode();
  } catch {
    return undefined;
  }
}

/** Gives each node its styles as properties. A strict Content Security Policy blocks the `style` attribute. */
function applyStyles(node: TemmlNode): void {
  const fromClasses = (node.classes ?? []).map((name) => CLASS_STYLES[name]);
  const isStruck = !DRAWS_MENCLOSE && node.attributes?.notation?.includes('strike');
  const styles = [...fromClasses, isStruck && STRIKE, node.attributes?.style].filter(Boolean);
  if (styles.length) node.style = { cssText: styles.join(';'), ...node.style };
  delete node.attributes?.style;
  node.children?.forEach(applyStyles);
}
