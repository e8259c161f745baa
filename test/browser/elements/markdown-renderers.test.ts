import { expect } from 'chai';
import fc from 'fast-check';
import { html } from 'lit';
import type { CodeProps, CopilotChat, LinkProps } from '../../../src/index.js';
import { lines, loadLazyParts } from '../../support/markdown.js';
import { all, define, mountChat, record, stage, texts, until } from './harness.js';

await loadLazyParts();

const replyOf = (content: string) => [{ id: 'reply', role: 'assistant' as const, content }];

/** A chat whose reply the test writes, a delta at a time. Each delta has been drawn when `write` resolves. */
function streamingChat() {
  let events!: ReadableStreamDefaultController<object>;
  const stream = new ReadableStream<object>({ start: (controller) => void (events = controller) });
  const run = { threadId: 'thread', runId: 'run' };
  events.enqueue({ type: 'RUN_STARTED', ...run });
  const { chat } = mountChat([], { agent: { run: () => stream } as any });
  const finished = chat.send('Go');
  let text = '';
  return {
    chat,
    async write(...deltas: string[]) {
      for (const delta of deltas) {
        text += delta;
        events.enqueue({ type: 'TEXT_MESSAGE_CHUNK', messageId: 'reply', delta });
        await until(() => chat.turns[1]?.text.trim() === text.trim());
        await chat.updateComplete;
      }
    },
    async end() {
      events.enqueue({ type: 'RUN_FINISHED', ...run });
      events.close();
      await finished;
      await chat.updateComplete;
    },
  };
}

/** A renderer that records its life. */
function recorder<Props>() {
  const log = { mounts: 0, destroys: 0, updates: [] as Props[] };
  const render = {
    mount(host: HTMLElement) {
      log.mounts++;
      host.append('drawn');
      return { update: (props: Props) => void log.updates.push(props), destroy: () => void log.destroys++ };
    },
  };
  return { log, render };
}

const shown = (chat: CopilotChat, selector: string) =>
  all(chat, selector).filter((node) => node.checkVisibility());
const isSource = (href: string) => href.startsWith('source:');

describe('a code renderer', () => {
  it('replaces the fences of its language, in the light DOM', async () => {
    const text = '```Chart bar "Sales"\n1, 2\n```\n\n```js\nlet a\n```';
    const { chat } = mountChat([], { messages: replyOf(text) });
    const tag = define(class extends HTMLElement {});
    chat.registerCodeRenderer({ language: 'chart', render: tag });
    const element = await until(() => chat.querySelector<any>(tag));
    expect(element.block).to.deep.equal({
      code: '1, 2',
      language: 'Chart',
      meta: 'bar "Sales"',
      streaming: false,
    });
    expect(element.checkVisibility()).to.equal(true);
    expect(all(chat, 'pre').map((pre) => pre.textContent)).to.deep.equal(['let a']);
  });

  it('is mounted once, gets the whole code of a long fence, and is destroyed once', async () => {
    const { chat, write, end } = streamingChat();
    const { log, render } = recorder<CodeProps>();
    const other = recorder<CodeProps>();
    chat.registerCodeRenderer({ language: 'csv', render });
    chat.registerCodeRenderer({ language: 'cs', render: other.render });
    const code = lines(900, (i) => `row ${i}, some more`);
    await write('See[^1] [a].\n\n```cs', 'v\n', ...code.match(/[^]{1,1500}/g)!);
    expect(log.updates.every((props) => props.streaming && code.startsWith(props.code))).to.equal(true);
    await write('\n```\n');
    expect(log.updates.at(-1)).to.include({ code, streaming: false });

    const updates = log.updates.length;
    await write('\nAfter\n\n[^1]: Note\n\n[a]: /late');
    await end();
    expect([log.mounts, log.updates.length, log.destroys, other.log.mounts]).to.deep.equal([
      1,
      updates,
      0,
      0,
    ]);
    chat.newThread();
    await chat.updateComplete;
    expect([log.destroys, chat.children.length]).to.deep.equal([1, 0]);
  });

  it('is told that the code has ended after a Stop', async () => {
    const { chat, write } = streamingChat();
    const { log, render } = recorder<CodeProps>();
    chat.registerCodeRenderer({ language: 'csv', render });
    await write('```csv\nhalf');
    chat.stop();
    await until(() => log.updates.at(-1)!.streaming === false);
    expect(log).to.include({ mounts: 1, destroys: 0 });
  });

  it('gives way to the built-in block if it throws, and gets another try with the whole code', async () => {
    const { chat, write, end } = streamingChat();
    const errors = record(chat, 'copilot-error');
    chat.registerCodeRenderer({ language: 'chart', render: ({ code }) => `Total ${JSON.parse(code).total}` });
    await write('```chart\n{"to', 'tal"', ': 3');
    expect(shown(chat, 'pre').map((pre) => pre.textContent)).to.deep.equal(['{"total": 3']);
    expect(errors.map(({ code }) => code)).to.deep.equal(['renderer-failed']);
    await write('}\n```');
    await end();
    expect(chat.textContent).to.equal('Total 3');
    expect(all(chat, 'pre')).to.have.length(0);
  });

  it('gives way if it fails later, and is then destroyed only once', async () => {
    const { chat } = mountChat([], { messages: replyOf('```chart\n1\n```') });
    let fail: ((error: unknown) => void) | undefined;
    let destroys = 0;
    const mount = (_host: HTMLElement, onError: typeof fail) => {
      fail = onError;
      return { update() {}, destroy: () => void destroys++ };
    };
    chat.registerCodeRenderer({ language: 'chart', render: { mount } });
    (await until(() => fail))(new Error('No data'));
    expect(shown(chat, 'pre')).to.have.length(1);
    chat.newThread();
    await chat.updateComplete;
    expect(destroys).to.equal(1);
  });

  it('follows the registry and the agent, and outlives new labels', async () => {
    const { chat } = mountChat([], { messages: replyOf('```chart\n1\n```') });
    await chat.updateComplete;
    const { log, render } = recorder<CodeProps>();
    chat.registerCodeRenderer({ language: 'chart', agentId: 'other', render: () => 'For another agent' });
    const undo = chat.registerCodeRenderer({ language: 'chart', render });
    await until(() => chat.textContent === 'drawn');
    chat.labels = { copyCode: 'Kopieren' };
    await chat.updateComplete;
    undo();
    await until(() => shown(chat, 'pre').length);
    expect([log.mounts, log.updates.length, log.destroys]).to.deep.equal([1, 1, 1]);
    chat.agentId = 'other';
    chat.messages = replyOf('```chart\n2\n```');
    await until(() => chat.textContent === 'For another agent');
  });
});

describe('a link renderer', () => {
  it('is offered safe links, and others only by their scheme', async () => {
    const text = '[*a*](SOURCE:2 "T") [b](/b) [c](javascript:c) [d](other:d) [e](https://a.test/e)';
    const { chat } = mountChat([], { messages: replyOf(text) });
    const offered = new Set<string>();
    const tag = define(class extends HTMLElement {});
    const match = (href: string) => !!offered.add(href) && href !== '/b';
    chat.registerLinkRenderer({ match, schemes: ['source'], render: tag });
    await until(() => chat.querySelector(tag));
    expect([...offered]).to.deep.equal(['SOURCE:2', '/b', 'https://a.test/e']);
    expect(chat.querySelector<any>(tag).link).to.deep.equal({ href: 'SOURCE:2', text: 'a', title: 'T' });
    expect(texts(chat, 'link')).to.deep.equal(['b']);
  });

  it('stays in its line of text, and the newest that matches wins', async () => {
    const { chat } = mountChat([], { messages: replyOf('One\n\nBefore [a](/a) after') });
    chat.registerLinkRenderer({ match: () => true, render: () => 'old' });
    chat.registerLinkRenderer({ match: () => true, render: ({ text }) => html` <b>${text}</b> ` });
    await until(() => chat.querySelector('b'));
    const [one, two] = all(chat, '.markdown p');
    expect(two.offsetHeight).to.equal(one.offsetHeight);
  });

  it('keeps its nodes while the markup around it changes, and never sees half an address', async () => {
    const { chat, write, end } = streamingChat();
    const { log, render } = recorder<LinkProps>();
    chat.registerLinkRenderer({ match: () => true, schemes: ['source'], render });
    await write(...'- [1](source:1) a\n\n- https://a.test/bc and [1](source:1)\n\nEnd'.match(/[^]{1,3}/g)!);
    await end();
    expect(log.updates.map(({ href }) => href)).to.deep.equal(['source:1', 'https://a.test/bc', 'source:1']);
    expect(log).to.include({ mounts: 3, destroys: 0 });
    expect([...chat.children].every((host) => host.checkVisibility())).to.equal(true);
    chat.remove();
    await until(() => log.destroys === 3);
  });

  it('gives way to the built-in link if it throws, and an unsafe one stays text', async () => {
    const { chat } = mountChat([], { messages: replyOf('[a](/a) [b](source:b) [c](/c)') });
    const errors = record(chat, 'copilot-error');
    const fail = () => {
      throw new Error('Broken');
    };
    chat.registerLinkRenderer({ match: (href) => href !== '/c', schemes: ['source'], render: fail });
    chat.registerLinkRenderer({ match: fail, render: () => 'never' });
    await until(() => errors.length === 3);
    expect(new Set(errors.map(({ code }) => code))).to.deep.equal(new Set(['renderer-failed']));
    expect(all(chat, '.markdown')[0].innerText).to.equal('a b c');
    expect(shown(chat, 'a').map((link) => link.textContent)).to.deep.equal(['a', 'c']);
  });
});

describe('code and link renderers', () => {
  it('refuse a malformed registration, naming the field', () => {
    const { chat } = mountChat();
    const render = () => '';
    expect(() => chat.registerCodeRenderer({ language: 'a b', render })).to.throw(TypeError, '"language"');
    expect(() => chat.registerLinkRenderer({ render } as any)).to.throw(TypeError, '"match"');
    const withColon = { match: isSource, schemes: ['source:'], render };
    expect(() => chat.registerLinkRenderer(withColon)).to.throw(TypeError, '"schemes"');
  });

  it('end in the same DOM however the reply is cut', async () => {
    const register = (chat: CopilotChat) => {
      chat.registerCodeRenderer({ language: 'chart', render: (props) => JSON.stringify(props) });
      chat.registerLinkRenderer({
        match: isSource,
        schemes: ['source'],
        render: (props) => JSON.stringify(props),
      });
    };
    /** The reply's markup, with each slot's name replaced by what it shows. */
    const markup = (chat: CopilotChat) => {
      const reply = all(chat, '.markdown')[0].innerHTML as string;
      const shownIn = (name: string) => chat.querySelector(`[slot=${name}]`)!.textContent;
      return [reply.replace(/card-\d+/g, shownIn), chat.children.length];
    };
    const fragment = fc.constantFrom(
      ...[
        '\n',
        '\n\n',
        ' a ',
        '- ',
        '> ',
        '**',
        '`',
        '\n===\n',
        '$x^2$',
        '\n$$\na\n=\nb\n$$\n',
        '[^1]',
        '\n[^1]: ',
      ],
      ...['[1](source:1)', '[2](source:2)', '[b]', '\n\n[b]: source:3\n', '\n```chart\n', '\n```\n'],
    );
    const replies = fc.array(fragment, { minLength: 8, maxLength: 16 }).map((parts) => `A ${parts.join('')}`);
    const property = fc.asyncProperty(replies, fc.integer({ min: 2, max: 9 }), async (text, size) => {
      const whole = mountChat([], { messages: replyOf(text) }).chat;
      const { chat, write, end } = streamingChat();
      register(whole);
      register(chat);
      await write(...text.match(new RegExp(`[^]{1,${size}}`, 'g'))!);
      await end();
      expect(markup(chat)).to.deep.equal(markup(whole));
      stage.replaceChildren();
    });
    await fc.assert(property, { seed: 20261226, numRuns: 25 });
  });
});
