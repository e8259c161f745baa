import { expect } from 'chai';
import { drawn, hrefs, streamed, styledPage, texts } from '../../support/markdown.js';

const page = styledPage();
afterEach(() => page.removeAttribute('style'));

const shown = (text: string) => page.appendChild(streamed(text, 1));

describe('line breaks', () => {
  it('are made by <br>, in a cell too', () => {
    const container = shown('| a |\n| - |\n| b<br>c<BR/>d<br />e |\n\nf<br>\ng `<br>` <br class="h">');
    expect(container.querySelector('td')!.innerText).to.equal('b\nc\nd\ne');
    expect(container.querySelector('p')!.innerText).to.equal('f\ng <br> <br class="h">');
  });

  it('are kept in a paragraph, an item and a quote', () => {
    const address = 'Ada Lovelace\n12 Main Street\nLondon';
    const container = shown(`${address}\n\n- ${address}\n\n> ${address}`);
    const blocks = Array.from(container.children, (block) => (block as HTMLElement).innerText);
    expect(blocks).to.deep.equal([address, address, address]);
  });
});

describe('direction', () => {
  const directions = (root: Element, selector: string) =>
    Array.from(root.querySelectorAll(selector), (node) => getComputedStyle(node).direction);

  for (const sentence of ['Visual Studio Code הוא עורך קוד', 'iPhone هو هاتف ذكي', '`npm run build` בונה']) {
    it(`is right to left in every kind of block for: ${sentence}`, () => {
      const markers = ['', '# ', '> ', '- ', '1. ', '- [x] ', '[^1]: '];
      const blocks = markers.map((marker) => marker + sentence);
      const container = shown([...blocks, `| ${sentence} |\n| - |\n| ${sentence} |`].join('\n\n'));
      const found = directions(container, 'p, h1, blockquote, ul, ol, li, table, th, td');
      expect(found.length).to.be.above(12);
      expect(new Set(found)).to.deep.equal(new Set(['rtl']));
    });
  }

  it('is left to right for English that starts with a Hebrew word, and for code', () => {
    page.style.direction = 'rtl';
    const container = shown('שלום is the word for peace\n\n> In English\n\n- שלום לכולם\n  ```\n  a\n  ```');
    expect(directions(container, 'p, blockquote, ul, pre')).to.deep.equal([
      'ltr',
      'ltr',
      'ltr',
      'rtl',
      'ltr',
    ]);
  });
});

describe('a table', () => {
  const sentence = 'this cell has nine words in it, all told';

  it('of many columns keeps them readable, and scrolls sideways', () => {
    page.style.width = '360px';
    const row = (last: string) => `${'| two words '.repeat(7)}| ${last} |`;
    const container = shown(`${row('Notes')}\n${'|-'.repeat(8)}|\n${row(sentence)}`);
    const box = container.querySelector('.table')!;
    expect(container.querySelector('td')!.offsetHeight).to.be.below(60);
    expect(box.scrollWidth).to.be.above(box.clientWidth);
    expect(page.scrollWidth).to.equal(360);
  });

  it('of two columns wraps to fit', () => {
    page.style.width = '360px';
    const box = shown(`| a | b |\n| - | - |\n| name | ${sentence.repeat(4)} |`).querySelector('.table')!;
    expect(box.scrollWidth).to.equal(box.clientWidth);
  });
});

describe('the address of an image, alone in a paragraph', () => {
  const url = `${location.origin}/chart.png?size=2`;

  it('shows as the image if that is allowed', () => {
    const container = drawn(url, { mayLoad: () => true });
    expect(container.querySelector('a img')).to.include({ src: url, alt: url });
  });

  it('is otherwise a link, as it is in a sentence', () => {
    for (const container of [drawn(url), drawn(`See ${url}`, { mayLoad: () => true })]) {
      expect(hrefs(container)).to.deep.equal([url]);
      expect(texts(container, 'img, button')).to.deep.equal([]);
    }
  });
});

describe('parts', () => {
  it('name links, code, tables, formulas and footnotes', () => {
    const container = drawn('[a](/a) `b` $c$ [^1]\n\n```\nd\n```\n\n| e |\n| - |\n\n[^1]: f');
    const parts = Array.from(container.querySelectorAll('[part]'), (node) => node.getAttribute('part'));
    expect(parts).to.deep.equal([
      'link',
      'inline-code',
      'math',
      'footnote-reference',
      'code-block',
      'table',
      'footnotes',
    ]);
  });
});
