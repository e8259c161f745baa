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
}

export const markdownLabels: MarkdownLabels = {
  copyCode: 'Copy',
  copied: 'Copied',
  loadImage: 'Load image from {host}',
  code: 'Code',
  table: 'Table',
  taskDone: 'Done',
  taskOpen: 'To do',
};

export interface MarkdownOptions {
  /** The level that a `#` heading gets. Deeper headings follow it, down to 6. */
  headingLevel: number;
  /** Whether an image may be requested without a click. */
  mayLoad(url: string): boolean;
  labels: MarkdownLabels;
}
