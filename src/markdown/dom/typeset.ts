import temml, { type Options } from 'temml';

/** The longest TeX that is typeset. */
const MAX_LENGTH = 4000;
/** The largest space or rule that TeX may ask for, in ems and in points. */
const MAX_SIZE: [number, number] = [20, 200];

/** A few characters of these can ask for gigabytes: macro definitions, and a huge number of columns. */
const UNBOUNDED =
  /\\([egx]?def|let|futurelet|(new|renew|provide)command)(?![a-zA-Z])|align(ed)?at\*?\s*\}(?!\s*\{\d\d?\})/;

/** Labels would become ids in the page, and references would become links. */
const MACROS = { '\\label': '\\@firstoftwo{}{#1}', '\\ref': '\\text{#1}', '\\eqref': '\\text{(#1)}' };

/** A node of Temml's own tree. */
interface TemmlNode {
  attributes?: Record<string, string>;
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
  if (tex.length > MAX_LENGTH || UNBOUNDED.test(tex)) return undefined;
  try {
    const tree = toTree(tex, {
      displayMode: display,
      annotate: true,
      throwOnError: true,
      maxSize: MAX_SIZE,
      macros: { ...MACROS },
    });
    moveStyleAttributes(tree);
    return tree.toNode();
  } catch {
    return undefined;
  }
}

/** A strict Content Security Policy blocks the `style` attribute, which `\pmb` sets, but not the property. */
function moveStyleAttributes(node: TemmlNode): void {
  if (node.attributes?.style) {
    node.style = { cssText: node.attributes.style, ...node.style };
    delete node.attributes.style;
  }
  node.children?.forEach(moveStyleAttributes);
}
