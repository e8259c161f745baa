import type { MarkdownLabels } from './options.js';
import { EARLIER } from './pieces.js';
import { fill, shape, type Shape } from './shape.js';

const COPIED_MS = 2000;

let highlighter: typeof import('./highlight.js') | undefined;
/** The code that was drawn plain while the highlighter loads, with its language. */
const waiting = new Map<HTMLElement, string>();
const copied = new WeakSet<HTMLElement>();

/** A code block, or with `continues` the next piece of the one before. */
export function codeBlock(text: string, language: string, labels: MarkdownLabels, continues: boolean): Shape {
  // Each piece is a block of its own, so a frame lays out only the last. The line break between two stays in the text.
  const newLine = text.startsWith(`${EARLIER}\n`);
  const code = text.slice(newLine ? 2 : text[0] === EARLIER ? 1 : 0);
  const pieces: Shape[] = newLine ? ['\n'] : [];
  if (code) pieces.push(shape('span', {}, (element) => drawCode(element, code, language.toLowerCase())));

  const pre = shape(
    'pre',
    { tabindex: '0', role: 'group', 'aria-label': labels.code },
    [shape('code', { class: !!language && `language-${language}` }, pieces, continues)],
    continues,
  );
  const bar = shape('div', { class: 'code-bar' }, [
    shape('span', {}, language ? [language] : []),
    shape('button', { type: 'button' }, (button) => drawCopyButton(button, labels)),
  ]);
  return shape('div', { class: 'code' }, continues ? [pre] : [bar, pre], continues);
}

function drawCode(element: HTMLElement, code: string, language: string): void {
  fill(element, highlighter?.highlight(code, language) ?? [code]);
  if (highlighter || !language) return void waiting.delete(element);
  if (!waiting.size) void loadHighlighter();
  waiting.set(element, language);
}

async function loadHighlighter(): Promise<void> {
  // Code that cannot be coloured, offline for example, is still whole.
  highlighter = await import('./highlight.js').catch(() => undefined);
  if (highlighter)
    for (const [element, language] of waiting) drawCode(element, element.textContent, language);
  waiting.clear();
}

function drawCopyButton(button: HTMLElement, labels: MarkdownLabels): void {
  fill(button, [copied.has(button) ? labels.copied : labels.copyCode]);
  button.onclick = async () => {
    const code = button.closest('.code')!.lastElementChild!;
    try {
      await navigator.clipboard.writeText(code.textContent);
    } catch {
      // The page may not write to the clipboard, but the reader may.
      return getSelection()?.selectAllChildren(code);
    }
    copied.add(button);
    drawCopyButton(button, labels);
    setTimeout(() => {
      copied.delete(button);
      drawCopyButton(button, labels);
    }, COPIED_MS);
  };
}
