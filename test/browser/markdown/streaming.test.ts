import { expect } from 'chai';
import { markdownLabels } from '../../../src/markdown/markdown-view.js';
import { createView, drawn, hrefs, soFar, streamed, styledPage, texts } from '../../support/markdown.js';

const page = styledPage();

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

  it('links a reference whose definition ends a long text', () => {
    const text = `See [a].\n\n${'Some more words.\n\n'.repeat(500)}[a]: /one`;
    expect(hrefs(streamed(text, 100))).to.deep.equal(['/one']);
    expect(hrefs(drawn(text))).to.deep.equal(['/one']);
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
