import { expect } from 'chai';
import { drawn, eventually, texts } from '../../support/markdown.js';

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
    expect(loaded('highlight') || loaded('character-entities') || loaded('temml')).to.equal(false);
  });

  it('colours code that was drawn before the highlighter came', async () => {
    const container = drawn('```Python\nreturn "<b>" # why\n```\n```constructor\nreturn\n```');
    expect(texts(container, 'pre')).to.deep.equal(['return "<b>" # why', 'return']);
    await eventually(() => container.querySelector('.keyword'));
    expect(texts(container, '.keyword, .string, .comment')).to.deep.equal(['return', '"<b>"', '# why']);
    expect(texts(container, 'pre')).to.deep.equal(['return "<b>" # why', 'return']);
  });

  it('shows a formula as it was written until the typesetter has come', async () => {
    const container = drawn('$5 now, $x^2$ later');
    expect(container.textContent).to.equal('$5 now, $x^2$ later');
    await eventually(() => container.querySelector('math msup'));
  });

  it('decodes a rare entity in place', async () => {
    const container = drawn('one\n\n&hearts; &constructor; \\&hearts;');
    const first = container.firstChild;
    await eventually(() => container.textContent.includes('♥'));
    expect(texts(container, 'p')).to.deep.equal(['one', '♥ &constructor; &hearts;']);
    expect(container.firstChild).to.equal(first);
  });
});
