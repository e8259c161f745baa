// The tree that Markdown is parsed to. It is plain data, so that the DOM and native views can both draw it.

export type Block = Paragraph | Heading | Quote | List | Table | CodeBlock | MathBlock | Rule | FootnoteList;

export type Inline =
  Text | Emphasis | InlineCode | LineBreak | Link | UnsafeLink | Image | InlineMath | FootnoteReference;

export type Direction = 'ltr' | 'rtl';

interface BlockBase {
  /**
   * A very long block is cut into pieces, each a node of its own. This counts the pieces before this one.
   * Above 0, the node continues the one before it, so it needs no margin, marker, header or label.
   */
  piece: number;
}

interface Directed {
  /** The direction of the language that the text is written in. Absent if it has no right-to-left letter. */
  direction?: Direction;
}

export interface Paragraph extends BlockBase, Directed {
  type: 'paragraph';
  /** True for the text of an item in a tight list, which has no space around it. */
  tight: boolean;
  children: Inline[];
}

export interface Heading extends BlockBase, Directed {
  type: 'heading';
  /** 1 for `#`, up to 6. */
  depth: number;
  children: Inline[];
}

export interface Quote extends BlockBase, Directed {
  type: 'quote';
  children: Block[];
}

export interface List extends BlockBase, Directed {
  type: 'list';
  ordered: boolean;
  /** The number of the first item. */
  start: number;
  items: ListItem[];
}

/** An item that continues one of an earlier piece may have no children. */
export interface ListItem extends BlockBase, Directed {
  /** Present only in a task list. */
  checked?: boolean;
  children: Block[];
}

export interface Table extends BlockBase, Directed {
  type: 'table';
  /** Empty in every piece but the first. */
  header: TableCell[];
  rows: TableCell[][];
}

export interface TableCell extends Directed {
  align?: 'left' | 'center' | 'right';
  children: Inline[];
}

export interface CodeBlock extends BlockBase {
  type: 'code';
  /** The first word after the opening fence. It may be empty. */
  language: string;
  /** What follows the language on that line. */
  meta: string;
  /** The code of this piece. A later piece starts with a line break, unless the cut fell inside a line. */
  code: string;
  /** The code of this piece and of all the pieces before it. */
  wholeCode: string;
  /** More code may follow. */
  streaming: boolean;
}

export interface Formula {
  /** The TeX between the delimiters. Absent if the formula is not closed, or was cut into pieces. */
  tex?: string;
  /** The formula as it was written, with its delimiters. A view shows this if it cannot typeset. */
  source: string;
  /** The formula stands on a line of its own. */
  display: boolean;
}

export interface MathBlock extends BlockBase, Formula {
  type: 'math';
}

export interface Rule extends BlockBase {
  type: 'rule';
}

/** The last block of a finished text that defines footnotes. */
export interface FootnoteList extends BlockBase, Directed {
  type: 'footnotes';
  /** In the order of their numbers, from 1. */
  notes: Footnote[];
}

export interface Footnote extends Directed {
  number: number;
  /** Whether the text refers to this note. */
  referenced: boolean;
  children: Block[];
}

/** Plain text with its entities decoded. A `\n` in it starts a new line. */
export interface Text {
  type: 'text';
  text: string;
}

export interface Emphasis {
  type: 'strong' | 'emphasis' | 'strikethrough';
  children: Inline[];
}

export interface InlineCode {
  type: 'inlineCode';
  text: string;
}

export interface LineBreak {
  type: 'break';
}

interface LinkBase {
  href: string;
  title?: string;
  /** The link's words, without markup. */
  text: string;
  children: Inline[];
}

/** A link that is safe to open: `http`, `https`, `mailto`, `tel` or relative. */
export interface Link extends LinkBase {
  type: 'link';
  /** A bare address at the end of a text that is streaming. It may be only half written. */
  streaming: boolean;
}

/** A link with any other scheme. A view shows its children as text, and never opens it. */
export interface UnsafeLink extends LinkBase {
  type: 'unsafeLink';
}

/** `src` is whatever the agent wrote. A view must ask `mediaPolicy` before it loads it. */
export interface Image {
  type: 'image';
  src: string;
  alt: string;
  title?: string;
}

export interface InlineMath extends Formula {
  type: 'inlineMath';
}

export interface FootnoteReference {
  type: 'footnoteReference';
  number: number;
}
