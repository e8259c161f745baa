import { LazyModule } from '../../util/lazy-module.js';
import type { MarkdownLabels } from '../options.js';
import type { CodeBlock } from '../parse/tree.js';
import { CopyButton } from './copy-button.js';
import { element, setChildren, type VirtualElement, type VirtualNode } from './patch.js';

const highlighter = new LazyModule(() => import('./highlight.js'));

/** The state of each copy button, which outlives the virtual nodes. */
const copyButtons = new WeakMap<HTMLElement, { copy: CopyButton; labels: MarkdownLabels }>();

/** A code block, or the next piece of the one before. */
export function codeBlock(
  block: Pick<CodeBlock, 'code' | 'language' | 'piece'>,
  labels: MarkdownLabels,
): VirtualElement {
  const { language } = block;
  const continues = block.piece > 0;

  // Each piece is a box of its own, so a frame lays out only the last. The line break between two stays in the text.
  const startsLine = continues && block.code.startsWith('\n');
  const code = startsLine ? block.code.slice(1) : block.code;
  const content: VirtualNode[] = startsLine ? ['\n'] : [];
  if (code) content.push(element('span', {}, (span) => drawCode(span, code, language.toLowerCase())));

  const pre = element(
    'pre',
    { tabindex: '0', role: 'group', 'aria-label': labels.code },
    [element('code', { class: !!language && `language-${language}` }, content, continues)],
    continues,
  );
  const attributes = { class: 'code', part: 'code-block' };
  if (continues) return element('div', attributes, [pre], true);

  const bar = element('div', { class: 'code-bar' }, [
    element('span', {}, language ? [language] : []),
    element('button', { type: 'button' }, (button) => drawCopyButton(button, labels)),
  ]);
  return element('div', attributes, [bar, pre]);
}

function drawCode(span: HTMLElement, code: string, language: string): void {
  if (language) {
    highlighter.use(span, (module) => setChildren(span, module?.highlight(code, language) ?? [code]));
  } else {
    highlighter.cancel(span);
    setChildren(span, [code]);
  }
}

function drawCopyButton(button: HTMLElement, labels: MarkdownLabels): void {
  const copy = copyButtons.get(button)?.copy ?? createCopyButton(button);
  copyButtons.set(button, { copy, labels });
  setChildren(button, [copy.copied ? labels.copied : labels.copyCode]);
}

function createCopyButton(button: HTMLElement): CopyButton {
  const pre = () => button.closest('.code')!.lastElementChild!;
  const copy = new CopyButton({
    text: () => pre().textContent,
    onChange: () => drawCopyButton(button, copyButtons.get(button)!.labels),
    // The page may not write to the clipboard, but the reader may.
    onRefused: () => getSelection()?.selectAllChildren(pre()),
  });
  button.onclick = copy.click;
  return copy;
}
