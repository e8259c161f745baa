import { expect } from 'chai';
import fc from 'fast-check';
import {
  createView,
  drawn,
  loadLazyParts,
  longBlocks,
  specExamples,
  streamed,
} from '../../support/markdown.js';

const examples = await specExamples();
await loadLazyParts();

const BLOCK = /\s*(<\/?(?:p|h\d|ul|ol|li|blockquote|hr|br)\b[^>]*>)\s*/g;

/** Elements, text, link targets, titles, list starts and code languages; not the chat's own wrappers. */
function structure(root: Node): string {
  const write = (node: Node): string => {
    if (!(node instanceof Element))
      return node.textContent!.replaceAll('<', '&lt;').replace(/[ \t]*\n[ \t]*/g, '\n');
    if (node.matches('.code-bar')) return '';
    if (node.matches('pre')) {
      // The specification ends the last line of code, which a page does not show.
      const code = node.closest('.code') ? node.textContent : node.textContent.replace(/\n$/, '');
      return `<pre ${node.firstElementChild!.className}>${JSON.stringify(code)}</pre>`;
    }
    const content = Array.from(node.childNodes, write).join('');
    if (node.matches('div')) return content;
    const href = node.hasAttribute('href')
      ? encodeURI(node.getAttribute('href')!).replaceAll('%25', '%')
      : '';
    const details = [href, node.getAttribute('title'), node.getAttribute('start')].filter(Boolean);
    return `<${[node.localName, ...details].join(' ')}>${content}</${node.localName}>`;
  };
  return Array.from(root.childNodes, write)
    .join('')
    .replace(BLOCK, '$1')
    .replace(/\s*(<pre |<\/pre>)\s*/g, '$1')
    .trim();
}

function parseHtml(html: string): Node {
  const template = document.createElement('template');
  template.innerHTML = html;
  return template.content;
}

/** Raw HTML passes into the specified output unescaped, so some tag is in both the input and the output. */
function hasRawHtmlOrImage({ markdown, html }: (typeof examples)[number]): boolean {
  return (
    html.includes('<img') || (markdown.match(/<[a-z/!?][^\s>]*/gi) ?? []).some((tag) => html.includes(tag))
  );
}

describe('the CommonMark specification', () => {
  it('is met in at least 98% of the examples without raw HTML or images', () => {
    const relevant = examples.filter((example) => !hasRawHtmlOrImage(example));
    const differing = relevant.filter(
      ({ markdown, html }) => structure(drawn(markdown)) !== structure(parseHtml(html)),
    );

    expect(examples).to.have.length(652);
    expect(relevant).to.have.length(558);
    // A tab inside a quote; four links with schemes that are refused; four that GFM turns into links.
    expect(differing.map(({ number }) => number)).to.deep.equal([6, 596, 598, 599, 601, 602, 608, 611, 612]);
    expect(1 - differing.length / relevant.length).to.be.at.least(0.98);
  });
});

describe('however a document is cut into deltas', () => {
  const fragments = fc.constantFrom(
    ...[
      '\n',
      '\n',
      '\n\n',
      '\n\n',
      '\r\n',
      ' ',
      '  ',
      '    ',
      '\t',
      'word',
      'two words',
      '注意：',
      '。',
      '😀',
      '&amp;',
      '\\',
    ],
    ...[
      '# ',
      '- ',
      '* ',
      '1. ',
      '2',
      '> ',
      '- [x] ',
      '---',
      '===',
      '```',
      '```js\n',
      '~~~',
      '|',
      '| a | b |\n|-|:-|\n',
    ],
    ...[
      '*',
      '**',
      '_',
      '~~',
      '`',
      '[',
      ']',
      '[a]',
      '[a]: /url',
      ' "title',
      '"',
      '](/url)',
      '![',
      '<b>',
      'https://a.test/b',
    ],
    ...[
      '$',
      '$$',
      '$$\n',
      '\\(',
      '\\)',
      '\\[',
      '\\]',
      '$x^2$',
      '\n=\n',
      '[^1]',
      '[^1]: ',
      '[^b]',
      '[^b]: ',
      '<br>',
      'שלום ',
    ],
  );
  const example = fc.constantFrom(...examples.map(({ markdown }) => markdown));
  const long = fc
    .tuple(fc.constantFrom(...Object.values(longBlocks)), fc.integer({ min: 80, max: 220 }))
    .map(([block, count]) => block(count));
  const joined = (part: fc.Arbitrary<string>, maxLength: number) =>
    fc.array(part, { maxLength, size: 'max' }).map((parts) => parts.join(''));

  function endsInTheSameDom(documents: fc.Arbitrary<string>, largestDelta: number, numRuns: number) {
    const sizes = fc.array(fc.integer({ min: 1, max: largestDelta }), { minLength: 1 });
    const property = fc.property(documents, sizes, (text, deltas) => {
      const { container, view } = createView();
      for (let at = 0, turn = 0; at < text.length;)
        view.append(text.slice(at, (at += deltas[turn++ % deltas.length]!)));
      view.end();
      return container.isEqualNode(drawn(text));
    });
    fc.assert(property, { seed: 20261225, numRuns });
  }

  it('each example of the specification ends in the same DOM', () => {
    const differing = examples.filter(({ markdown }) => !streamed(markdown, 1).isEqualNode(drawn(markdown)));
    expect(differing).to.deep.equal([]);
  });

  it('a mixture of examples ends in the same DOM', () => endsInTheSameDom(joined(example, 8), 12, 200));

  it('a jumble of syntax ends in the same DOM', () => endsInTheSameDom(joined(fragments, 40), 6, 500));

  it('a document with long blocks ends in the same DOM', () =>
    endsInTheSameDom(joined(fc.oneof(long, example, joined(fragments, 20)), 5), 2000, 40));
});
