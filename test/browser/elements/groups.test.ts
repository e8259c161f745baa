import 'axe-core/axe.min.js';
import { expect } from 'chai';
import { html } from 'lit';
import { call, calls, finished, says, started, step } from '../../support/agent-work.js';
import {
  all,
  buttons,
  mountChat,
  nextFrame,
  part,
  press,
  record,
  stage,
  textOf,
  texts,
  until,
} from './harness.js';

declare const axe: typeof import('axe-core');

const pause = { pause: true } as const;

/** A renderer that counts its mounts, and notes each call that it draws. */
function countingRenderer() {
  const seen = { mounts: 0, drawn: [] as string[] };
  function mount(host: HTMLElement) {
    seen.mounts++;
    function update({ toolCallId, args }: any) {
      seen.drawn.push(toolCallId);
      host.textContent = args.q;
    }
    return { update, destroy() {} };
  }
  return { seen, render: { mount } };
}

describe('a group of calls', () => {
  it('shows what is running, then counts its calls and failures, and opens to its cards', async () => {
    const { chat, agent } = mountChat([
      [
        call('a'),
        call('b', 'search', 'Error: Down'),
        { tool: 'read', args: { url: 'oslo.no' } },
        pause,
        { result: 'ok' },
      ],
    ]);
    void chat.send('Hi');
    await until(() => /^read\s*oslo.no 3 tool calls$/.test(textOf(part(chat, 'group-line'))));
    await agent.paused();
    agent.resume();
    await until(() => /^3 tool calls\s*search, read\s*1 failed$/.test(textOf(part(chat, 'group-line'))));
    part(chat, 'group-line').click();
    expect(all(chat, '[part=card]').filter((card) => card.checkVisibility())).to.have.length(3);
  });

  it('mounts no card while it is closed, and each one once when it is opened', async () => {
    const source = mountChat([Array.from({ length: 40 }, (_, index) => call(`c${index}`))]).chat;
    await source.send('Hi');
    const { seen, render } = countingRenderer();
    const { chat } = mountChat();
    chat.registerRenderTool({ name: 'search', group: true, render });
    chat.messages = source.messages;
    const line = await until(() => part(chat, 'group-line'));
    await nextFrame();
    expect([seen.mounts, chat.children.length]).to.deep.equal([0, 0]);
    for (let clicks = 0; clicks < 3; clicks++) line.click();
    expect(seen.mounts).to.equal(40);
  });

  it('keeps the nodes, the text and the focus of a card that joins it or leaves it', async () => {
    const { chat, agent } = mountChat([[call('a'), pause, call('b')]]);
    chat.registerRenderTool({ name: 'search', group: true, render: () => html`<input aria-label="Note" />` });
    const turn = chat.send('Hi');
    const input = await until(() => chat.querySelector('input'));
    await agent.paused();
    input.value = 'Mine';
    input.focus();
    const expectKept = () => {
      expect(chat.querySelector('input')).to.equal(input);
      expect([input.value, document.activeElement === input, input.checkVisibility()]).to.eql([
        'Mine',
        true,
        true,
      ]);
    };
    agent.resume();
    await turn;
    await until(() => part(chat, 'group'));
    expectKept();
    chat.toolCallDisplay = 'separate';
    await until(() => !part(chat, 'group'));
    expectKept();
  });

  for (const isOpen of [true, false]) {
    it(`that is ${isOpen ? 'open' : 'closed'} wakes nothing else for a delta inside it`, async () => {
      const streaming = { tool: 'search', id: 'd', args: ['{"q":"O', pause, 'slo', pause, '"}'] };
      const { chat, agent } = mountChat([[call('a'), call('b'), 'Next', call('c'), streaming]]);
      const { seen, render } = countingRenderer();
      const lines: number[] = [];
      chat.registerRenderTool({ name: 'search', group: true, render });
      chat.registerGroupRenderer({
        render({ calls }) {
          lines.push(calls[0]!.toolCallId === 'a' ? 0 : 1);
          return `Looking for ${(calls.at(-1)!.args as any).q}`;
        },
      });
      void chat.send('Hi');
      await agent.paused();
      await until(() => textOf(chat).includes('Looking for O'));
      if (isOpen) for (const line of all(chat, '[part=group-line]')) line.click();
      await nextFrame();

      const changed: MutationRecord[] = [];
      const observer = new MutationObserver((records) => changed.push(...records));
      observer.observe(part(chat, 'group'), {
        subtree: true,
        childList: true,
        attributes: true,
        characterData: true,
      });
      seen.drawn.length = 0;
      lines.length = 0;
      agent.resume();
      await until(() => textOf(chat).includes('Looking for Oslo'));
      await nextFrame();
      expect([seen.drawn, lines, changed]).to.deep.equal([isOpen ? ['d'] : [], [1], []]);
    });
  }

  it('leaves an approval outside, and loses no focus when that call joins it', async () => {
    const { chat } = mountChat([[call('a'), call('b'), { tool: 'pay' }], 'Paid']);
    chat.registerFrontendTool({ name: 'pay', needsApproval: true, handler: () => 'ok' });
    await chat.send('Hi');
    await press(chat, 'Approve');
    await until(() => textOf(part(chat, 'group-line')).startsWith('3 tool calls') && chat.status === 'idle');
    await nextFrame();
    expect(chat.shadowRoot!.activeElement?.checkVisibility()).to.equal(true);
  });

  it('gets its built-in line back if the renderer throws', async () => {
    const { chat } = mountChat([[call('a'), call('b')]]);
    const errors = record(chat, 'copilot-error');
    chat.registerGroupRenderer({ render: () => JSON.parse('{') });
    await chat.send('Hi');
    await until(() => errors.length && textOf(part(chat, 'group-line')).startsWith('2 tool calls'));
    expect(errors[0].code).to.equal('renderer-failed');
  });
});

describe('a sub-agent', () => {
  it('cannot be closed over an approval, and folds once that is answered', async () => {
    const { chat } = mountChat([[started('a'), ...calls('a', '1', 'pay')], 'Paid']);
    chat.registerFrontendTool({ name: 'pay', needsApproval: true, handler: () => 'ok' });
    await chat.send('Hi');
    await until(() => part(chat, 'group')?.open);
    part(chat, 'group-line').click();
    expect(part(chat, 'group').open).to.equal(true);
    await (chat.turns[1]!.parts[0] as any).calls[0].approval.approve();
    await until(() => !part(chat, 'group').open);
  });

  it('is a line with its name and status, and its words are drawn only once it is opened', async () => {
    const { chat, agent } = mountChat([
      [
        started('a', { name: '<b>Reader</b>' }),
        ...calls('a', '1', 'search', 'ok'),
        says('a', 'Read it.'),
        pause,
        finished('a'),
      ],
    ]);
    void chat.send('Hi');
    await agent.paused();
    await until(() => /^<b>Reader<\/b>\s*1 tool call\s*Running$/.test(textOf(part(chat, 'group-line'))));
    agent.resume();
    await until(() => texts(chat, 'group-line')[0]!.endsWith('Done'));
    expect(textOf(part(chat, 'group'))).not.to.include('Read it.');
    part(chat, 'group-line').click();
    await until(() => textOf(part(chat, 'group')).includes('Read it.'));
  });
});

it('has nothing that axe finds in groups that are running, finished, failed and waiting', async () => {
  const failed = { type: 'SUBAGENT_ERROR', subagentRunId: 'c', message: 'No quota' };
  const { chat, agent } = mountChat(
    [
      [
        [step('STARTED', 'Research'), call('1'), call('2', 'search', 'Error: Down')],
        [started('a'), ...calls('a', '3'), started('b'), ...calls('b', '4', 'search', 'ok'), finished('b')],
        [started('c'), failed, pause, ...calls('a', '5', 'pay')],
      ].flat(),
    ],
    { showSteps: true },
  );
  chat.registerFrontendTool({ name: 'pay', needsApproval: true });
  async function audit(colorScheme: 'light' | 'dark') {
    stage.style.colorScheme = colorScheme;
    await nextFrame();
    const { violations } = await axe.run(chat);
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0]!.html}`)).to.eql([]);
  }
  void chat.send('Hi');
  await agent.paused();
  await until(() => part(chat, 'steps') && all(chat, '[part=group]').length === 4);
  part(chat, 'group-line').click();
  await audit('dark');
  agent.resume();
  await until(() => buttons(chat, 'Approve').length);
  await audit('light');
});

describe('show-steps', () => {
  it('shows the steps while the run goes on, and only when it is set', async () => {
    const { chat, agent } = mountChat([
      [step('STARTED', 'Plan'), step('FINISHED', 'Plan'), step('STARTED', 'Search'), pause],
    ]);
    const turn = chat.send('Hi');
    await agent.paused();
    await chat.updateComplete;
    expect(part(chat, 'steps')).to.equal(undefined);
    chat.showSteps = true;
    await until(() => textOf(part(chat, 'steps')) === 'Plan Search');
    expect(textOf(all(chat, '[aria-current=step]')[0])).to.equal('Search');
    agent.resume();
    await turn;
    await until(() => !part(chat, 'steps'));
  });
});
