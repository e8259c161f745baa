// A link to `#id` cannot reach into a shadow root, so buttons move the focus between a reference and its note.

import type { MarkdownLabels } from '../options.js';
import { element, setChildren, type VirtualElement } from './patch.js';

export function footnoteReference(number: number, labels: MarkdownLabels): VirtualElement {
  const attributes = { 'data-reference': `${number}`, 'aria-label': withNumber(labels.footnote, number) };
  return element('sup', { class: 'footnote-reference', part: 'footnote-reference' }, [
    focusButton(attributes, `${number}`, `[data-note="${number}"]`),
  ]);
}

/** The button at the end of a note that leads back to the first reference to it. */
export function backToReference(number: number, labels: MarkdownLabels): VirtualElement {
  const attributes = { class: 'footnote-back', 'aria-label': withNumber(labels.footnoteBack, number) };
  // The variation selector keeps the arrow from being drawn as an emoji.
  return focusButton(attributes, '↩\ufe0e', `[data-reference="${number}"]`);
}

function focusButton(attributes: Record<string, string>, text: string, target: string): VirtualElement {
  return element('button', { type: 'button', ...attributes }, (button) => {
    setChildren(button, [text]);
    button.onclick = (event) => {
      // A reference may be inside a link, which this click is not meant for.
      event.preventDefault();
      button.closest('.markdown')?.querySelector<HTMLElement>(target)?.focus();
    };
  });
}

const withNumber = (label: string, number: number): string => label.replace('{number}', `${number}`);
