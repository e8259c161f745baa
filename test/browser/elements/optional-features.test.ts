// This file has a page to itself, so no other test has loaded these modules.
import { expect } from 'chai';
import { mountChat, until } from './harness.js';

const MODULES = ['message-renderers', 'host-renderers', 'trigger-menu', 'ask-for-suggestions'];

// The source has more modules than the default buffer holds.
const requested: string[] = [];
new PerformanceObserver((list) => requested.push(...list.getEntries().map(({ name }) => name))).observe({
  type: 'resource',
  buffered: true,
});
const loaded = () => MODULES.filter((name) => requested.some((url) => url.includes(`/${name}.`)));

describe('renderers, triggers and generated suggestions', () => {
  it('load only when a page uses them', async () => {
    const { chat } = mountChat(['A [link](/a)', 'Again'], { suggestions: ['Hi'] });
    await chat.send('Hi');
    await chat.updateComplete;
    expect(loaded()).to.eql([]);

    chat.registerMessageRenderer({ position: 'before', render: () => 'Maya' });
    chat.registerLinkRenderer({ match: () => true, render: ({ text }) => text });
    chat.registerTrigger({ character: '@', search: () => [] });
    chat.suggestions = () => ['More'];
    await chat.updateComplete;
    await chat.send('Again');
    await until(() => loaded().length === MODULES.length);
  });
});
