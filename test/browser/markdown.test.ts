import { expect } from 'chai';
import { Lexer } from 'marked';
import { markdownLabels } from '../../src/markdown/markdown-view.js';
import { markdownStyles } from '../../src/markdown/styles.js';
import { mediaPolicy, safeLink } from '../../src/markdown/urls.js';
import { createView, drawn, eventually, lines, longBlocks, streamed } from '../support/markdown.js';

const texts = (root: Element, selector: string) =>
  Array.from(root.querySelectorAll(selector), (node) => node.textContent);
const hrefs = (root: Element) => Array.from(root.querySelectorAll('a'), (link) => link.getAttribute('href'));

const page = document.body.appendChild(document.createElement('main'));
document.adoptedStyleSheets = [markdownStyles.styleSheet!];
afterEach(() => page.replaceChildren());

/** The container of a stream that has got as far as `text`. */
function soFar(text: string): HTMLElement {
  const { container, view } = createView();
  view.append(text);
  return container;
}

// These come first: what they wait for is loaded once for the page.
describe('what loads on need', () => {
  const loaded = (name: string) =>
    performance.getEntriesByType('resource').some((entry) => entry.name.includes(name));
  before(() => performance.setResourceTimingBufferSize(1000));

  it('is not needed for prose, common entities or code without a language', () => {
    expect(texts(drawn('a &amp; b &#x41;&#0; `c`\n\n```\nd\n```'), 'p, pre')).to.deep.equal([
      'a & b A\ufffd c',
      'd',
    ]);
    expect(loaded('marked')).to.equal(true);
    expect(loaded('highlight') || loaded('character-entities')).to.equal(false);
  });

  it('colours code that was drawn before the highlighter came', async () => {
    const container = drawn('```Python\nreturn "<b>" # why\n```\n```constructor\nreturn\n```');
    expect(texts(container, 'pre')).to.deep.equal(['return "<b>" # why', 'return']);
    await eventually(() => container.querySelector('.keyword'));
    expect(texts(container, '.keyword, .string, .comment')).to.deep.equal(['return', '"<b>"', '# why']);
    expect(texts(container, 'pre')).to.deep.equal(['return "<b>" # why', 'return']);
  });

  it('decodes a rare entity in place', async () => {
    const container = drawn('one\n\n&hearts; &constructor; \\&hearts;');
    const first = container.firstChild;
    await eventually(() => container.textContent.includes('♥'));
    expect(texts(container, 'p')).to.deep.equal(['one', '♥ &constructor; &hearts;']);
    expect(container.firstChild).to.equal(first);
  });
});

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

describe('while streaming', () => {
  it('never shows the markers of well-formed text', () => {
    const text = [
      '## A **bold** title',
      'Some ***strong***, *light*, _light_, ~~gone~~, `code`, ``more`` and **nested *deep* words** &amp; 😀',
      'A [link **here**](https://a.test/x_(y) "title") and ![a chart](https://b.test/c.png) and <https://c.test>',
      '- one\n- [x] two\n  1. three',
      '> quoted\n> **twice**',
      '| a | b |\n| --- | :-: |\n| **c** | `d` |',
      '---',
      '```js\nlet a\n```',
      '[note]: https://d.test',
    ].join('\n\n');
    streamed(text, 1, ({ textContent }) => expect(textContent).not.to.match(/[*_~`#|[\]()<>!-]|&\w|\p{Cs}/u));
  });

  it('shows open syntax as what it will be', () => {
    expect(texts(soFar('a **bold and *more'), 'strong, em')).to.deep.equal(['bold and more', 'more']);
    expect(texts(soFar('run `a * b'), 'code')).to.deep.equal(['a * b']);
    expect(soFar('see [the docs](https://a.te').innerHTML).to.equal('<p dir="auto">see the docs</p>');
    expect(soFar('a line\n-').innerHTML).to.equal('<p dir="auto">a line</p>');
  });

  it('leaves alone what only looks like open syntax', () => {
    for (const text of ['2*3 is six', 'a * b', 'snake_case and more', 'items[0', 'about ~5 m', 'a | b']) {
      expect(soFar(text).innerHTML).to.equal(`<p dir="auto">${text}</p>`);
    }
  });

  it('shows what was left open as it stands once the text ends', () => {
    expect(streamed('a **b [c](d', 1).textContent).to.equal('a **b [c](d');
  });

  it('keeps nodes and the selection, in finished blocks and in the open one', () => {
    const { container, view } = createView();
    page.append(container);
    const start = 'Select these words';
    const rest =
      ' **注意：**正文\n\n见 https://example.com。谢谢\n\n```sh\nprintf "\\e[?1049h"\n```\n\n| a |\n| - |\n| b |\n';
    view.append(start);
    const words = container.firstChild!.firstChild!;
    getSelection()!.setBaseAndExtent(words, 7, words, 12);
    const blocks = new Set<Element>();
    for (const character of rest) {
      view.append(character);
      expect(`${getSelection()}`).to.equal('these');
      for (const block of container.children) blocks.add(block);
    }
    view.end();

    expect(`${getSelection()}`).to.equal('these');
    expect([...blocks]).to.have.ordered.members([...container.children]);
    expect(texts(container, 'strong, a, pre')).to.deep.equal([
      '注意：',
      'https://example.com',
      'printf "\\e[?1049h"',
    ]);
    expect(container.isEqualNode(drawn(start + rest))).to.equal(true);
  });

  it('links references whose definition comes later, keeping the other nodes', () => {
    const { container, view } = createView();
    for (const delta of ['Before [a] and [b].\n\n', 'Between.\n\n', '[a]: /one\n', '[a]: /two'])
      view.append(delta);
    const blocks = [...container.children];
    view.end();
    expect(hrefs(container)).to.deep.equal(['/one']);
    expect([...container.children]).to.have.ordered.members(blocks);
  });

  it('takes a replacement, more text after the end, and new labels', () => {
    const { container, view } = createView();
    view.append('same\n\n- old\n\nlonger');
    const same = container.firstChild;
    view.replace('same\n\n```\nnew');
    view.append('er\n```');
    view.options = { ...view.options, labels: { ...markdownLabels, copyCode: 'Kopieren' } };
    view.redraw();
    expect(texts(container, 'p, li, button, pre')).to.deep.equal(['same', 'Kopieren', 'newer']);
    expect(container.firstChild).to.equal(same);
    view.replace('');
    expect(container.childNodes).to.have.length(0);
  });
});

describe('the copy button', () => {
  const clipboard = (writeText: Clipboard['writeText']) => (navigator.clipboard.writeText = writeText);
  afterEach(() => Reflect.deleteProperty(navigator.clipboard, 'writeText'));

  it('copies all the code and says so, while more streams in', async () => {
    const code = lines(900, (i) => (i % 3 === 1 ? '' : `\tline ${i}`));
    let copied;
    clipboard(async (text) => void (copied = text));
    const { container, view } = createView();
    view.append(`\`\`\`js title\n${code}`);
    const button = container.querySelector('button')!;
    button.click();
    await eventually(() => button.textContent === 'Copied');
    view.append(';');
    expect(copied).to.equal(code);
    expect(texts(container, '.code-bar > *')).to.deep.equal(['js', 'Copied']);
  });

  it('selects the code when the clipboard is refused', async () => {
    clipboard(() => Promise.reject(new DOMException('Denied', 'NotAllowedError')));
    const button = page.appendChild(drawn('```\nsome code\n```')).querySelector('button')!;
    button.click();
    await eventually(() => `${getSelection()}`.trim() === 'some code');
    expect(button.textContent).to.equal('Copy');
  });
});

describe('untrusted text', () => {
  // The test server under its other name is a second origin.
  const other = `http://localhost:${location.port}`;

  it('shows raw HTML as text', () => {
    const html = [
      '<script>window.ran = true</script>',
      `<img src="/x" onerror="window.ran = true">`,
      'a <b>b</b> <!-- c -->',
      '<std::vector>',
    ];
    const container = streamed(html.join('\n\n'), 1, (sofar) =>
      expect(texts(sofar, ':not(p)')).to.deep.equal([]),
    );
    expect(texts(container, 'p')).to.deep.equal(html);
  });

  it('links only to safe schemes, in a new tab that knows nothing of the page', () => {
    const unsafe = [
      'javascript:a',
      'JaVaScRiPt:a',
      'java&#9;script:a',
      '&#106;avascript:a',
      '< javascript:a>',
      'data:text/html,a',
      'file:///a',
    ];
    for (const url of unsafe)
      expect(drawn(`[a](${url}) [b]\n\n[b]: ${url}`).innerHTML).to.equal('<p dir="auto">a b</p>');
    for (const url of ['https://a.test', 'http://a.test', 'mailto:a@b.test', 'tel:+1', '/a', '#a', '?a:b'])
      expect(safeLink(url)).to.equal(url);
    expect(drawn('[a](/b)').querySelector('a')).to.include({ rel: 'noopener noreferrer', target: '_blank' });
  });

  it('makes no image at any moment of a stream, and loads just the one that is clicked', async () => {
    const text = `![one](${other}/one.png) [![two][2]](/link) <img src="${other}/three.png"> ![four](javascript:a)\n\n[2]: ${other}/two.png`;
    const requested = () =>
      performance
        .getEntriesByType('resource')
        .map(({ name }) => name)
        .filter((name) => name.startsWith(other));
    const container = streamed(text, 1, (sofar) => expect(sofar.querySelector('img, [src]')).to.equal(null));
    page.append(container);
    const host = `localhost:${location.port}`;
    expect(texts(container, 'button')).to.deep.equal([
      `one Load image from ${host}`,
      `two Load image from ${host}`,
    ]);

    const followsLink = container
      .querySelector('a button')!
      .dispatchEvent(new MouseEvent('click', { cancelable: true }));
    await eventually(() => requested().length);
    expect(requested()).to.deep.equal([`${other}/two.png`]);
    expect(followsLink).to.equal(false);
    expect(document.activeElement).to.include({
      localName: 'img',
      alt: 'two',
      referrerPolicy: 'no-referrer',
    });
  });

  it('keeps a clicked image through later text, but not for another address in its place', () => {
    const { container, view } = createView();
    view.append(`![a](${other}/a.png) and`);
    container.querySelector('button')!.click();
    const image = container.querySelector('img');
    view.append(' more');
    expect(container.querySelector('img')).to.equal(image).and.not.equal(null);
    view.replace(`![a](${other}/b.png)`);
    expect(container.querySelector('img')).to.equal(null);
  });

  it('asks for an allowed image only by its whole address', () => {
    const asked = new Set<string>();
    const { container, view } = createView({ mayLoad: (url) => !!asked.add(url) });
    for (const character of '![a](/a.png "t") ![b]\n[c]: /c.png\n\n![d]\n\n[b]: /b.png\n')
      view.append(character);
    view.end();
    expect([...asked]).to.deep.equal(['/a.png', '/b.png']);
    expect(container.querySelectorAll('img')).to.have.length(2);
  });

  it('allows media by parsed origin', () => {
    const allows = mediaPolicy(' https://CDN.test:443/path  self nonsense ');
    const passing = ['https://cdn.test/a', '/a', `${location.origin}/a`, 'data:image/png;base64,AA'];
    const failing = [
      'http://cdn.test/a',
      'https://cdn.test:8/a',
      'https://cdn.test.b.test/',
      'https://cdn.test@b.test/',
      '//b.test',
      '/\\b.test',
      'data:image/svg+xml,a',
      'blob:https://cdn.test/a',
      'http://[',
    ];
    expect([...passing, ...failing].filter(allows)).to.deep.equal(passing);
    expect(passing.filter(mediaPolicy(undefined))).to.deep.equal(['data:image/png;base64,AA']);
    expect(['https://b.test/a', 'file:///a', 'data:text/html,a'].filter(mediaPolicy('*'))).to.deep.equal([
      'https://b.test/a',
    ]);
  });

  it('shows what is nested past 64 levels as text', () => {
    const quotes = drawn(`${'>'.repeat(70)} deep`);
    expect(quotes.querySelectorAll('blockquote')).to.have.length(64);
    expect(quotes.textContent).to.equal('>>>>>> deep');
    expect(drawn(`${'- '.repeat(70)}deep`).querySelectorAll('ul')).to.have.length(64);
    expect(drawn(`${'**'.repeat(70)}deep${'**'.repeat(70)}`).textContent).to.match(/^\*+deep\*+$/);
  });

  for (const unit of ['[', '*', '>', '*a ', '- ', '![a](', '`a``', '> - a\nb\n', '|a']) {
    it(`survives thousands of ${JSON.stringify(unit)}`, () => {
      const text = `${unit.repeat(12_000 / unit.length)}b*\n\nafter`;
      const container = streamed(text, 3000);
      expect(container.textContent)
        .to.match(/after$/)
        .and.not.include('\0');
      expect(container.isEqualNode(drawn(text))).to.equal(true);
    });
  }

  it('does not let short rows under a wide header ask for endless cells', () => {
    const table = (columns: number) =>
      drawn(`${'|a'.repeat(columns)}\n${'|-'.repeat(columns)}\n${'b\n'.repeat(50)}`);
    expect(table(100).querySelectorAll('td')).to.have.length(50 * 17);
    expect(table(101).querySelector('table')).to.equal(null);
  });
});

describe('long blocks', () => {
  const long = (name: string) => streamed(longBlocks[name]!(1000), 1500);

  it('keep code whole', () => {
    for (const name of ['fence', 'fence of one line']) {
      expect(texts(long(name), 'pre')).to.deep.equal([longBlocks[name]!(1000).replace(/^.*\n|\n.*$/g, '')]);
    }
    expect(texts(long('fence in an item'), 'li pre')).to.deep.equal([
      lines(1000, (i) => `echo "line ${i} of a rather long script"`),
    ]);
  });

  it('keep a table one table, with its columns in line', () => {
    const container = page.appendChild(long('table'));
    expect(container.querySelectorAll('table')).to.have.length(1);
    expect(texts(container, 'td.right').join('\n')).to.equal(lines(1000, String));
    const edges = Array.from(
      container.querySelectorAll('tr > :last-child'),
      (cell) => cell.getBoundingClientRect().left,
    );
    expect(new Set(edges).size).to.equal(1);
  });

  it('keep every item, and count on', () => {
    const container = streamed(
      lines(1000, (i) => `1. this is the item that has number ${i + 1}`),
      1500,
    );
    const shown = [...container.querySelectorAll('ol')].flatMap((list) =>
      Array.from(list.children, (_, i) => list.start + i),
    );
    expect(shown).to.have.length(1000);
    expect(texts(container, 'li')).to.deep.equal(
      shown.map((number) => `this is the item that has number ${number}`),
    );
    expect(long('nested list').querySelectorAll('li li')).to.have.length(1000);
    expect(long('quote').querySelectorAll('blockquote > p')).to.have.length(1000);
  });

  it('are not cut inside emphasis', () => {
    expect(texts(long('paragraph'), 'strong')).to.deep.equal(Array(1000).fill('a few in bold'));
    expect(texts(long('CJK paragraph'), 'strong')).to.deep.equal(Array(1500).fill('注意：'));
  });

  it('are not cut inside an embedded image', () => {
    const src = `data:image/png;base64,${'AAb+'.repeat(500_000)}`;
    const container = streamed(`${'word '.repeat(200)}![a chart](${src}) and more`, 100_000);
    expect(container.querySelector('img')!.src === src).to.equal(true);
    expect(container.textContent).to.match(/^(word ?){200} and more$/);
  });
});

describe('the cost of a delta', () => {
  /** How many characters the lexer is given during `work`, nested blocks included. */
  function parsed(work: () => void): number {
    const { blockTokens, inlineTokens } = Lexer.prototype;
    let count = 0;
    const counting = (lex: (...args: never[]) => unknown) =>
      function (this: Lexer, ...args: [string]) {
        count += args[0].length;
        return Reflect.apply(lex, this, args);
      };
    Object.assign(Lexer.prototype, {
      blockTokens: counting(blockTokens),
      inlineTokens: counting(inlineTokens),
    });
    try {
      work();
    } finally {
      Object.assign(Lexer.prototype, { blockTokens, inlineTokens });
    }
    return count;
  }

  const reply = (count: number) =>
    lines(
      count / 5,
      (i) =>
        `## Part ${i}\n\n${'Some **words** here. '.repeat(6)}\n\n- one\n- two\n\n| a |\n| - |\n| b |\n\n\`\`\`js\nlet a\n\`\`\`\n`,
    );

  for (const [name, write] of Object.entries({ reply, ...longBlocks })) {
    it(`does not grow in a long ${name}, and its text shows at once`, () => {
      const text = write(1500);
      const { container, view } = createView();
      const costs = [];
      let shown = 0;
      for (let at = 0; at + 600 < text.length; at += 600) {
        costs.push(parsed(() => view.append(text.slice(at, at + 600))));
        expect(container.textContent.length).to.be.above(shown);
        shown = container.textContent.length;
      }
      const most = Math.max(
        ...costs,
        parsed(() => view.end()),
      );
      expect(most).to.be.within(600, name === 'reply' ? 2500 : 36_000);
      expect(most).to.be.at.most(1.25 * Math.max(...costs.slice(0, 30)));
    });
  }

  it('touches no finished block', () => {
    const { container, view } = createView();
    view.append(`${reply(500)}\nLast`);
    const changes = new MutationObserver(() => {});
    changes.observe(container, { subtree: true, childList: true, attributes: true, characterData: true });
    expect(parsed(() => view.append(' words'))).to.equal('Last words'.length);
    expect(changes.takeRecords().map(({ target }) => target.textContent)).to.deep.equal(['Last words']);
    expect(container.children.length).to.be.below(80);
  });

  it('is nothing for history beyond one reading', () => {
    const text = reply(2000);
    expect(parsed(() => drawn(text))).to.be.below(2 * text.length);
  });
});

describe('accessibility', () => {
  const text = [
    '# Title\n\nSome `code`, a [link](/a) and ![a chart](https://a.test/a.png).\n\n> Quoted\n\n- [x] done\n- [ ] open',
    `\`\`\`js\n// why\nconst a = call("${'wide '.repeat(60)}", 1);\n\`\`\``,
    `${'| heading '.repeat(30)}|\n${'|-'.repeat(30)}|\n${'| cell '.repeat(30)}|`,
    longBlocks.list!(300),
  ].join('\n\n');

  for (const scheme of ['light', 'dark']) {
    it(`has nothing for axe to find in ${scheme}`, async () => {
      await import('axe-core/axe.min.js' as string);
      const { axe } = window as unknown as { axe: typeof import('axe-core') };
      page.style.cssText = `color-scheme: ${scheme}; color: var(--_text); background: light-dark(#fff, #181818);
        --_text: light-dark(#111, #eee); --_muted: light-dark(#595959, #aaa); --_surface: light-dark(#f0f0f0, #2c2c2c);
        --_accent: light-dark(#25d, #9af); --_mono: monospace`;
      const container = page.appendChild(drawn(text));
      await eventually(() => container.querySelector('.keyword'));
      const { violations } = await axe.run(container);
      expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0]!.html}`)).to.deep.equal([]);
    });
  }
});
