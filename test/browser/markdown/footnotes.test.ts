import { expect } from 'chai';
import { createView, drawn, hrefs, soFar, streamed, styledPage, texts } from '../../support/markdown.js';

const page = styledPage();
const notes = (root: Element) => texts(root, '.footnotes > li').map((text) => text!.replace('↩\ufe0e', ''));

describe('footnotes', () => {
  it('are listed below the text, and invent no link', () => {
    for (const gap of ['\n', '\n\n']) {
      const container = streamed(`Yes[^1]${gap}[^1]: Manual.pdf`, 1);
      expect(texts(container, 'p, sup')).to.deep.equal(['Yes1', '1']);
      expect(notes(container)).to.deep.equal(['Manual.pdf']);
      expect(hrefs(container)).to.deep.equal([]);
    }
  });

  it('are numbered by first reference, and none is lost', () => {
    const text = '[^spare]: Spare\n[^a]: A[^c]\n\nOne[^B] two[^a] three[^b]\n\n[^b]: B\n[^c]: C\n\nThe end';
    const container = streamed(text, 1);
    expect(texts(container, 'p sup')).to.deep.equal(['1', '2', '1']);
    expect(notes(container)).to.deep.equal(['B', 'A3', 'C', 'Spare']);
    expect(container.lastElementChild!.className).to.equal('footnotes');
    expect(container.querySelectorAll('.footnote-back')).to.have.length(3);
  });

  it('hold Markdown and indented paragraphs', () => {
    const container = drawn('a[^1]\n\n[^1]: See [this](/b),\n**too**.\n\n    More.\n\nAfter');
    expect(texts(container, 'li p')).to.deep.equal(['See this,\ntoo.', 'More.']);
    expect(hrefs(container)).to.deep.equal(['/b']);
    expect(texts(container, ':scope > p')).to.deep.equal(['a1', 'After']);
  });

  it('leave a reference without a note as text', () => {
    expect(streamed('Match [^a-z] or x[^2]', 1).innerHTML).to.equal(
      '<p dir="auto">Match [^a-z] or x[^2]</p>',
    );
  });

  it('show a reference before its note has come, and keep the nodes of the text', () => {
    expect(soFar('Yes[^1').textContent).to.equal('Yes');
    const { container, view } = createView();
    view.append('Yes[^1]\n\nMore');
    const reference = container.querySelector('sup');
    view.append('\n\n[^1]: Note');
    view.end();
    expect(container.querySelector('sup')).to.equal(reference).and.not.equal(null);
  });

  it('move the focus to the note and back, within their own reply', () => {
    const text = 'Yes[^1]\n\n[^1]: Note';
    const container = drawn(text);
    page.append(drawn(text), container);
    const [reference, back] = container.querySelectorAll('button');
    expect([reference!.ariaLabel, back!.ariaLabel]).to.deep.equal(['Footnote 1', 'Back to reference 1']);
    reference!.click();
    expect(document.activeElement === container.querySelector('li')).to.equal(true);
    back!.click();
    expect(document.activeElement === reference).to.equal(true);
  });
});
