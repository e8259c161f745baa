import { expect } from 'chai';
import { all, finishedCall, mountChat, part, press, record, textOf, texts, until } from './harness.js';

const pause = { pause: true } as const;

describe('the built-in card', () => {
  it('shows name, state, arguments and result as text, and a spinner only after a moment', async () => {
    const { chat, agent } = mountChat([
      [{ tool: 'search', args: { q: 'Oslo' } }, pause, { result: '<img src=x>' }],
    ]);
    void chat.send('Hi');
    await until(() => /search\s*Running/.test(textOf(part(chat, 'card'))));
    const spinner = part(chat, 'card').querySelector('svg');
    const opacityAt = (time: number) => {
      spinner.style.animation = 'none';
      spinner.getAnimations();
      spinner.style.animation = '';
      for (const animation of spinner.getAnimations()) animation.currentTime = time;
      return getComputedStyle(spinner).opacity;
    };
    expect([opacityAt(100), opacityAt(500)]).to.deep.equal(['0', '1']);
    agent.resume();
    part(chat, 'card').open = true;
    await until(() => /Done.*"q": "Oslo".*<img src=x>/.test(textOf(part(chat, 'card'))));
    expect(spinner.getAnimations()).to.have.length(0);
  });

  it('has its title and a preview on its line, and draws its inside only once it is opened', async () => {
    const { chat } = mountChat([], {
      messages: finishedCall('c', 'search', { q: 'Oslo', days: 3 }, '{"a":1}'),
    });
    chat.registerRenderTool({ name: 'search', title: ({ q }) => `Search ${q}` });
    await until(() => /^Search Oslo\s*Done 3$/.test(textOf(part(chat, 'card'))));
    expect(all(chat, 'pre')).to.have.length(0);
    part(chat, 'card').querySelector('summary').click();
    await until(() => all(chat, 'pre').length);
    expect(all(chat, 'pre').map(textOf)).to.deep.equal(['{ "q": "Oslo", "days": 3 }', '{ "a": 1 }']);
  });

  it('lays out only a page of a 20 MB result, and another on request', async () => {
    const { chat } = mountChat([], { messages: finishedCall('c', 'dump', {}, 'word '.repeat(4_000_000)) });
    (await until(() => part(chat, 'card'))).open = true;
    const shownLength = () => all(chat, 'pre')[1]?.textContent.length;
    expect(await until(shownLength)).to.equal(20_000);
    await press(chat, 'Show more');
    expect(shownLength()).to.equal(40_000);
  });

  it("shows a result's image", async () => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 8, height: 8 });
    const source = { type: 'data', mimeType: 'image/png', value: canvas.toDataURL().split(',')[1] };
    const { chat } = mountChat([[{ tool: 'photograph' }], 'Seen']);
    chat.registerFrontendTool({ name: 'photograph', handler: () => [{ type: 'image', source }] });
    await chat.send('Hi');
    (await until(() => part(chat, 'card'))).open = true;
    await until(() => part(chat, 'card').querySelector('img, canvas')?.checkVisibility());
  });

  it('replaces a card whose call failed, unless there is a renderError', async () => {
    const { chat } = mountChat([[{ tool: 'plain' }, { tool: 'own' }], 'Sorry']);
    const failing = { handler: () => Promise.reject(new Error('No seats')), render: () => 'Booked' };
    chat.registerFrontendTool({ name: 'plain', ...failing });
    chat.registerFrontendTool({
      name: 'own',
      ...failing,
      renderError: ({ error }) => `${error.kind}: ${error.message}`,
    });
    await chat.send('Hi');
    await chat.updateComplete;
    expect(textOf(chat)).to.equal('failed: No seats');
    expect(textOf(part(chat, 'card').parentElement)).to.match(/plain\s*Failed.*No seats/);
  });
});

describe('a renderer that throws', () => {
  it('is excused on half-streamed arguments, and recovers', async () => {
    const { chat, agent } = mountChat([
      [{ tool: 'todo', args: ['{"ti', pause, 'tle":"x","todos":[]}'], result: 'ok' }],
    ]);
    const errors = record(chat, 'copilot-error');
    chat.registerRenderTool({ name: 'todo', render: ({ args }: any) => `${args.todos.length} to do` });
    void chat.send('Hi');
    await until(() => textOf(part(chat, 'card')).includes('todo'));
    await agent.paused();
    agent.resume();
    await until(() => textOf(chat) === '0 to do' && !part(chat, 'card'));
    expect(errors).to.deep.equal([]);
  });

  it('costs only its own card, and is reported once', async () => {
    const { chat } = mountChat([], { messages: [...finishedCall('1', 'bad'), ...finishedCall('2', 'good')] });
    const errors = record(chat, 'copilot-error');
    chat.registerRenderTool({ name: 'bad', render: () => JSON.parse('{') });
    await until(() => errors.length);
    chat.registerRenderTool({ name: 'good', render: () => 'Fine' });
    await until(() => textOf(chat) === 'Fine' && texts(chat, 'card').length === 1);
    expect(errors.map(({ code }) => code)).to.deep.equal(['renderer-failed']);
    expect(errors[0].message).to.include('"bad"');
  });

  it('may fail after its update, and is tried again on the same mount', async () => {
    const { chat, agent } = mountChat([[{ tool: 'x' }, pause, { result: 'ok' }]]);
    let mounts = 0;
    const mount = (host: HTMLElement, fail: (error: unknown) => void) => {
      mounts++;
      const update = ({ status }: any) => {
        host.textContent = status;
        if (status === 'executing') setTimeout(() => fail(new Error('Late')));
      };
      return { update, destroy() {} };
    };
    chat.registerRenderTool({ name: 'x', render: { mount } });
    void chat.send('Hi');
    await until(() => part(chat, 'card'));
    expect(chat.firstElementChild!.checkVisibility()).to.equal(false);
    agent.resume();
    await until(() => !part(chat, 'card') && chat.firstElementChild!.checkVisibility());
    expect([textOf(chat), mounts]).to.deep.equal(['complete', 1]);
  });

  it('is reported when its tag can never be defined', async () => {
    const { chat } = mountChat([], { messages: finishedCall('c', 'x') });
    const errors = record(chat, 'copilot-error');
    chat.registerRenderTool({ name: 'x', render: 'font-face' });
    await until(() => part(chat, 'card') && errors[0]?.code === 'renderer-failed');
  });
});
