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
  /** The host's renderers. What they drew is kept for as long as this is the same object. */
  renderers?: MarkdownRenderers;
}

/** How a view reaches the host's code and link renderers. Their content is shown through slots. */
export interface MarkdownRenderers {
  drawsCode(language: string): boolean;
  /** `isSafe` says whether the view would draw this link by itself. */
  drawsLink(href: string, isSafe: boolean): boolean;
  /** `onFailure` is called when the content has `failed`, which may be long after an update. */
  createCode(
    onFailure: () => void,
  ): RenderedContent<{ code: string; language: string; meta: string; streaming: boolean }>;
  createLink(
    isSafe: boolean,
    onFailure: () => void,
  ): RenderedContent<{ href: string; text: string; title?: string }>;
}

/** What a renderer draws for one code block or link. */
export interface RenderedContent<Props> {
  /** The name of the slot that the content is assigned to. */
  readonly slotName: string;
  /** The renderer threw, so nothing is assigned to the slot, and the built-in block or link has to stand in. */
  readonly failed: boolean;
  update(props: Props): void;
  destroy(): void;
}
