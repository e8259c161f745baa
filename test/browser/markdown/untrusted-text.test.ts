import { expect } from 'chai';
import { Tokenizer } from 'marked';
import { mediaPolicy, safeLink } from '../../../src/markdown/urls.js';
import { createView, drawn, eventually, streamed, styledPage, texts } from '../../support/markdown.js';

const page = styledPage();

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

  for (const unit of ['`', '~', '$', '\\(', '\\[', '[^']) {
    it(`shows a line of 40,000 ${JSON.stringify(unit)} as text, and what follows it`, () => {
      const text = `before\n\n${unit.repeat(40_000)}\n\n**after**`;
      const container = streamed(text, 9000);
      expect(texts(container, 'strong')).to.deep.equal(['after']);
      expect(container.textContent.length).to.be.above(40_000);
      expect(container.isEqualNode(drawn(text))).to.equal(true);
    });
  }

  it('shows text as it stands if the grammar throws', () => {
    const { hr } = Tokenizer.prototype;
    Tokenizer.prototype.hr = () => {
      throw new Error('A fault in the grammar');
    };
    try {
      expect(streamed('One\n\n- two', 2).textContent).to.equal('One\n\n- two');
    } finally {
      Tokenizer.prototype.hr = hr;
    }
  });

  it('does not let short rows under a wide header ask for endless cells', () => {
    const table = (columns: number) =>
      drawn(`${'|a'.repeat(columns)}\n${'|-'.repeat(columns)}\n${'b\n'.repeat(50)}`);
    expect(table(100).querySelectorAll('td')).to.have.length(50 * 17);
    expect(table(101).querySelector('table')).to.equal(null);
  });
});
