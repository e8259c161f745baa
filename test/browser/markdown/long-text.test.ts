import { expect } from 'chai';
import { Lexer } from 'marked';
import { createView, drawn, lines, longBlocks, streamed, styledPage, texts } from '../../support/markdown.js';

const page = styledPage();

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

  it('is linear in the length of the line that opens a fence, which is shown as code', () => {
    const json = (length: number) => '{"a":1},'.repeat(length / 8);
    const fence = (length: number) => `\`\`\`json ${json(length)}\nmore\n\`\`\`\n\nafter`;
    const cost = (length: number) => parsed(() => streamed(fence(length), 2000));
    expect(cost(400_000)).to.be.below(12 * cost(40_000));
    expect(texts(drawn(fence(40_000)), '.code-bar span, pre, p')).to.deep.equal([
      'json',
      `${json(40_000)}\nmore`,
      'after',
    ]);
  });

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
