import type { RendererSlots } from './dom/renderer-slots.js';

/** The strings that rendered Markdown shows or speaks. */
export interface MarkdownLabels {
  /** The button on a code block. */
  copyCode: string;
  /** That button, for a moment after it worked. */
  copied: string;
  /** The button that stands in for a blocked image. `{host}` is where it would be loaded from. */
  loadImage: string;
  /** The spoken name of a code block. */
  code: string;
  /** The spoken name of a table's scrolling area. */
  table: string;
  /** The spoken name of a ticked box in a task list. */
  taskDone: string;
  /** The spoken name of an empty box in a task list. */
  taskOpen: string;
  /** The spoken name of the scrolling area around a formula on a line of its own. */
  formula: string;
  /** The spoken name of a reference to a footnote. `{number}` is the note's number. */
  footnote: string;
  /** The spoken name of the list of footnotes. */
  footnotes: string;
  /** The spoken name of the button that leads from a footnote back to the text. It takes `{number}` too. */
  footnoteBack: string;
}

export const markdownLabels: MarkdownLabels = {
  copyCode: 'Copy',
  copied: 'Copied',
  loadImage: 'Load image from {host}',
  code: 'Code',
  table: 'Table',
  taskDone: 'Done',
  taskOpen: 'To do',
  formula: 'Formula',
  footnote: 'Footnote {number}',
  footnotes: 'Footnotes',
  footnoteBack: 'Back to reference {number}',
};

export interface MarkdownOptions {
  /** The level that a `#` heading gets. Deeper headings follow it, down to 6. */
  headingLevel: number;
  /** Whether an image may be requested without a click. */
  mayLoad(url: string): boolean;
  labels: MarkdownLabels;
  /** With `off`, TeX delimiters are ordinary Markdown. */
  math?: 'on' | 'off';
  /** Where the host's code and link renderers draw. Each view needs its own. */
  slots?: RendererSlots;
}
