import { MarkdownView, markdownLabels, type MarkdownOptions } from '../../src/markdown/markdown-view.js';
import { markdownStyles } from '../../src/markdown/styles.js';
import { mediaPolicy } from '../../src/markdown/urls.js';

/** A view in a container that is not in the page. */
export function createView(options: Partial<MarkdownOptions> = {}) {
  const container = document.createElement('div');
  const defaults = { headingLevel: 1, mayLoad: mediaPolicy(undefined), labels: markdownLabels };
  return { container, view: new MarkdownView(container, { ...defaults, ...options }) };
}

/** The container of `text` drawn in one go. */
export function drawn(text: string, options?: Partial<MarkdownOptions>): HTMLElement {
  const { container, view } = createView(options);
  view.replace(text);
  return container;
}

/** Streams `text` in deltas of `size`, calling `each` after every one, and returns the finished container. */
export function streamed(text: string, size: number, each?: (container: HTMLElement) => void): HTMLElement {
  const { container, view } = createView();
  for (let at = 0; at < text.length; at += size) {
    view.append(text.slice(at, at + size));
    each?.(container);
  }
  view.end();
  return container;
}

/** The container of a stream that has got as far as `text`. */
export function soFar(text: string): HTMLElement {
  const { container, view } = createView();
  view.append(text);
  return container;
}

/** An element in the document, with the Markdown styles. It is emptied after each test. */
export function styledPage(): HTMLElement {
  const page = document.body.appendChild(document.createElement('main'));
  document.adoptedStyleSheets = [markdownStyles.styleSheet!];
  afterEach(() => page.replaceChildren());
  return page;
}

export const texts = (root: ParentNode, selector: string): (string | null)[] =>
  Array.from(root.querySelectorAll(selector), (node) => node.textContent);

export const hrefs = (root: ParentNode): (string | null)[] =>
  Array.from(root.querySelectorAll('a'), (link) => link.getAttribute('href'));

export async function eventually(condition: () => unknown): Promise<void> {
  while (!condition()) await new Promise((resolve) => setTimeout(resolve, 5));
}

/** Waits for the parts that load on need, so that two draws of one text can be compared. */
export async function loadLazyParts(): Promise<void> {
  const container = drawn('&copy; $x$\n```js\nlet a\n```');
  await eventually(() => container.querySelector('.keyword') && container.querySelector('math'));
  await eventually(() => container.textContent.includes('©'));
}

/** The examples of the CommonMark specification, by John MacFarlane (CC BY-SA 4.0). */
export async function specExamples(): Promise<{ number: number; markdown: string; html: string }[]> {
  const spec = await (
    await fetch(new URL('../../node_modules/commonmark-spec/spec.txt', import.meta.url))
  ).text();
  const examples = spec.replaceAll('→', '\t').matchAll(/^`{32} example\n([^]*?)^\.\n([^]*?)^`{32}$/gm);
  return Array.from(examples, ([, markdown, html], index) => ({
    number: index + 1,
    markdown: markdown!,
    html: html!,
  }));
}

export const lines = (count: number, line: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => line(index)).join('\n');

/** Documents that are one long block of about 45 characters times `count`. */
export const longBlocks: Record<string, (count: number) => string> = {
  fence: (count) =>
    `\`\`\`js\n${lines(count, (i) => (i % 9 === 8 ? '' : `  const value${i} = call("some more words", ${i});`))}\n\`\`\``,
  'fence of one line': (count) =>
    `\`\`\`json\n${'{"id":1,"name":"some-words","tags":["a","b"]},'.repeat(count)}\n\`\`\``,
  table: (count) =>
    `| id | note |\n| --: | --- |\n${lines(count, (i) => `| ${i} | some **bold** words in a longer cell |`)}`,
  list: (count) => lines(count, (i) => `${i + 1}. an item with *some* words and \`code\` ${i}`),
  'loose list': (count) => lines(count, (i) => `- an item with *some* words and \`code\` ${i}\n`),
  'nested list': (count) =>
    `- top\n${lines(count, (i) => `  - an item with *some* words and \`code\` ${i}`)}`,
  'fence in an item': (count) =>
    `1. run\n\n   \`\`\`\n${lines(count, (i) => `   echo "line ${i} of a rather long script"`)}\n   \`\`\`\n2. done`,
  'list of formulas': (count) =>
    lines(count / 2, (i) => `- the formula $a_{${i}}^* + b^*$ and some more words after it, to fill a line`),
  quote: (count) => lines(count, (i) => `> a quoted paragraph with *some* words ${i}\n>`),
  paragraph: (count) => 'Some words, **a few in bold**, and some more. '.repeat(count),
  'CJK paragraph': (count) => '这是一个没有空格的长段落，**注意：**其中有加粗的文字。'.repeat(count * 1.5),
};
