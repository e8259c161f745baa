import { expect } from 'chai';
import { drawn, hrefs, streamed, styledPage, texts } from '../../support/markdown.js';

const page = styledPage();

describe('GFM', () => {
  it('draws tables with their alignment', () => {
    const container = drawn('| a | b |\n| :-: | --: |\n| `x\\|y` | **z** |\n| short |');
    expect(texts(container, 'th')).to.deep.equal(['a', 'b']);
    expect(texts(container, 'td')).to.deep.equal(['x|y', 'z', 'short', '']);
    page.append(container);
    expect(
      Array.from(container.querySelectorAll('th'), (cell) => getComputedStyle(cell).textAlign),
    ).to.deep.equal(['center', 'right']);
  });

  for (const [kind, gap] of [
    ['tight', '\n'],
    ['loose', '\n\n'],
  ]) {
    it(`draws a ${kind} task list with named boxes`, () => {
      const container = drawn(`- [x] one${gap}- [ ] two`);
      const boxes = Array.from(container.querySelectorAll('input'), (box) => [
        box.checked,
        box.disabled,
        box.ariaLabel,
      ]);
      expect(boxes).to.deep.equal([
        [true, true, 'Done'],
        [false, true, 'To do'],
      ]);
      expect(texts(container, 'li')).to.deep.equal(['one', 'two']);
    });
  }

  it('strikes through with two tildes only', () => {
    expect(texts(drawn('~~old~~ 1~2天，3~4天'), 'del')).to.deep.equal(['old']);
  });

  it('links bare addresses', () => {
    expect(hrefs(drawn('See www.a.test/x, (https://b.test/?a&copy=1) or me@c.test.'))).to.deep.equal([
      'http://www.a.test/x',
      'https://b.test/?a&copy=1',
      'mailto:me@c.test',
    ]);
  });

  it('counts headings from the given level and stops at 6', () => {
    const container = drawn('# a\n## b\n#### c\n##### d', { headingLevel: 3 });
    expect(Array.from(container.children, (heading) => heading.localName)).to.deep.equal([
      'h3',
      'h4',
      'h6',
      'h6',
    ]);
  });
});

describe('Chinese, Japanese and Korean', () => {
  const emphasised = {
    '**注意：**正文': '注意：',
    'これは**「重要」**です': '「重要」',
    '**스크립트(script)**는': '스크립트(script)',
    '增长**50%**以上': '50%',
    '用**`npm`**安装': 'npm',
    '他说*“好”*了': '“好”',
    '~~旧的。~~新的': '旧的。',
  };
  for (const [text, inner] of Object.entries(emphasised)) {
    it(`emphasises ${text}`, () =>
      expect(texts(streamed(text, 1), 'strong, em, del')).to.deep.equal([inner]));
  }

  it('ends a bare link at their punctuation, and at their letters only after the host', () => {
    const text = '见 https://a.test。谢谢（https://b.test/x）和https://c.test吧 https://d.test/wiki/中文，好';
    expect(hrefs(streamed(text, 1))).to.deep.equal([
      'https://a.test',
      'https://b.test/x',
      'https://c.test',
      'https://d.test/wiki/中文',
    ]);
  });
});
