import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { createMarkdownParser, parseMarkdown, type Block } from '../../src/markdown/parse/index.js';

/** The tree without its absent fields. */
const plain = (blocks: Block[]) => JSON.parse(JSON.stringify(blocks));

describe('the Markdown tree, without a DOM', () => {
  it('is plain data, with every entity decoded', () => {
    const text = '## &hearts; *a*\n\n- [x] [b](/c) [d](java&#9;script:e)\n\n```js title="f"\ng\n```';
    const words = (text: string) => ({ text, children: [{ type: 'text', text }] });
    const links = [
      { type: 'link', href: '/c', streaming: false, ...words('b') },
      { type: 'text', text: ' ' },
      { type: 'unsafeLink', href: 'java\tscript:e', ...words('d') },
    ];
    assert.deepEqual(plain(parseMarkdown(text)), [
      {
        type: 'heading',
        piece: 0,
        depth: 2,
        children: [
          { type: 'text', text: '♥ ' },
          { type: 'emphasis', children: [{ type: 'text', text: 'a' }] },
        ],
      },
      {
        type: 'list',
        piece: 0,
        ordered: false,
        start: 1,
        items: [
          {
            piece: 0,
            checked: true,
            children: [{ type: 'paragraph', piece: 0, tight: true, children: links }],
          },
        ],
      },
      {
        type: 'code',
        piece: 0,
        language: 'js',
        meta: 'title="f"',
        code: 'g',
        wholeCode: 'g',
        streaming: false,
      },
    ]);
  });

  it('gives a settled block once, and the open one for each delta', () => {
    const parser = createMarkdownParser();
    const counts = ['One', '\n\nTwo', ' more'].map((delta) => {
      const { settled, open } = parser.append(delta);
      return [settled.length, open.length];
    });
    assert.deepEqual(counts, [
      [0, 1],
      [1, 1],
      [0, 1],
    ]);
  });

  it('is the same however the text is cut, and holds no marker of a piece', () => {
    const fragment = fc.constantFrom(
      ...[
        '\n',
        '\n',
        '\n\n',
        '\n\n',
        ' ',
        '  ',
        '    ',
        'a',
        'some words',
        'שלום',
        '- ',
        '1. ',
        '> ',
        '# ',
        '\n=\n',
      ],
      ...[
        '```',
        '```js\n',
        '`',
        '*',
        '**',
        '[',
        ']',
        '[a]',
        '[a]: /b',
        '](/c)',
        '|',
        '|a|b|\n|-|-|\n',
        '<br>',
        '\\',
      ],
      ...[
        '$',
        '$$',
        '$$\n',
        '\\(',
        '\\)',
        '\\[',
        '\\[\n',
        '\\]',
        '[^1]',
        '[^1]: ',
        '[^b]',
        '[^b]: ',
        'https://a.test',
      ],
    );
    const run = fc.array(fragment, { minLength: 1, maxLength: 12 }).map((parts) => parts.join(''));
    const longRun = run.map((text) => text.repeat(5000 / text.length));
    const documents = fc.array(fc.oneof({ arbitrary: run, weight: 30 }, { arbitrary: longRun, weight: 1 }));

    const property = fc.property(documents, fc.integer({ min: 1, max: 9 }), (runs, step) => {
      const text = runs.join('');
      const size = step * Math.ceil(text.length / 300);
      const parser = createMarkdownParser();
      const settled: Block[] = [];
      for (let at = 0; at < text.length; at += size)
        settled.push(...parser.append(text.slice(at, at + size)).settled);
      const last = parser.end();
      const tree = JSON.stringify(last.restart ? last.settled : [...settled, ...last.settled]);
      assert.equal(tree, JSON.stringify(parseMarkdown(text)));
      assert.ok(!tree.includes('\\u0000'));
    });
    fc.assert(property, { seed: 20261226, numRuns: 100 });
  });
});
