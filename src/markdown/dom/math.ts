import { LazyModule } from '../../util/lazy-module.js';
import type { MarkdownLabels } from '../options.js';
import type { Formula } from '../parse/tree.js';
import { element, setChildren, type VirtualElement } from './patch.js';

const typesetter = new LazyModule(() => import('./typeset.js'));

/** The source that each element was last typeset from. An open paragraph is drawn again for every delta. */
const typesetSources = new WeakMap<HTMLElement, string>();

/** A formula as MathML. It shows as it was written until the typesetter has loaded, or if it cannot be typeset. */
export function formula(node: Formula, labels: MarkdownLabels): VirtualElement {
  // A display formula scrolls sideways, so the keyboard has to reach it.
  const attributes = node.display
    ? { class: 'math display', part: 'math', tabindex: '0', role: 'group', 'aria-label': labels.formula }
    : { class: 'math', part: 'math' };
  return element('span', attributes, (target) => drawFormula(target, node));
}

function drawFormula(target: HTMLElement, { tex, source, display }: Formula): void {
  if (typesetSources.get(target) === source) return;
  typesetSources.delete(target);
  const showSource = () => setChildren(target, [element('code', {}, [source])]);
  if (tex === undefined) {
    typesetter.cancel(target);
    showSource();
    return;
  }
  typesetter.use(target, (module) => {
    const math = module?.typeset(tex, display);
    if (math) target.replaceChildren(math);
    else showSource();
    if (module) typesetSources.set(target, source);
  });
}
