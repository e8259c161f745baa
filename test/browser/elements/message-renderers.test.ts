import { sendKeys } from '@web/test-runner-commands';
import { expect } from 'chai';
import { html } from 'lit';
import type { CopilotChat, Turn } from '../../../src/index.js';
import {
  all,
  buttons,
  define,
  history,
  mountChat,
  nextFrame,
  part,
  press,
  record,
  stage,
  textOf,
  until,
} from './harness.js';

/** A renderer that keeps a record of each of its mounts. */
function recorder() {
  const lives: { node: HTMLElement; turns: Turn[]; destroys: number }[] = [];
  const render = {
    mount(host: HTMLElement) {
      const life = { node: host.appendChild(document.createElement('p')), turns: [] as Turn[], destroys: 0 };
      lives.push(life);
      return {
        update(turn: Turn) {
          life.turns.push(turn);
          life.node.textContent = turn.id;
        },
        destroy: () => void life.destroys++,
      };
    },
  };
  return { lives, render };
}

const drawn = (chat: CopilotChat, selector: string) => [...chat.querySelectorAll<any>(selector)];
const box = (node: Element) => node.getBoundingClientRect();

describe('a message renderer', () => {
  it('shows above a turn, below it and among its buttons, in the order of registration', async () => {
    const { chat } = mountChat([], { messages: history(2) });
    const added = [
      ['actions', 'share'],
      ['after', 'time'],
      ['before', 'avatar'],
      ['before', 'name'],
    ] as const;
    for (const [position, id] of added) {
      chat.registerMessageRenderer({
        position,
        role: 'assistant',
        render: () => html`<p id=${id}>${id}</p>`,
      });
    }
    await until(() => drawn(chat, 'p').length === 4);
    const [avatar, name, time, share] = drawn(chat, 'p').sort((a, b) => box(a).top - box(b).top);
    expect([avatar, name, time, share].map(textOf)).to.deep.equal(['avatar', 'name', 'time', 'share']);
    const text = box(part(chat, 'assistant-message'));
    expect(box(name).bottom).to.be.at.most(text.top);
    expect(box(time).top).to.be.at.least(text.bottom);
    expect(box(share).left).to.be.at.least(box(buttons(chat, 'Copy message').at(-1)!).right);
  });

  it('gives an element the turn, and keeps to its role and its agent', async () => {
    const { chat } = mountChat([], { messages: history(4) });
    const [both, users, other] = [0, 1, 2].map(() => define(class extends HTMLElement {}));
    chat.registerMessageRenderer({ position: 'before', render: both! });
    chat.registerMessageRenderer({ position: 'after', role: 'user', render: users! });
    chat.registerMessageRenderer({ position: 'after', agentId: 'other', render: other! });
    await until(() => drawn(chat, both!).length === 4);
    expect(drawn(chat, both!).map(({ turn }) => turn)).to.have.members([...chat.turns]);
    expect(drawn(chat, users!).map(({ turn }) => turn.text)).to.have.members(['Message 0', 'Message 2']);
    expect(drawn(chat, other!)).to.have.length(0);
  });

  it('keeps its nodes while the reply streams, and is destroyed once', async () => {
    const { chat, agent } = mountChat([
      ['One ', { pause: true }, { tool: 'look', result: 'ok' }, 'two three', { pause: true }],
    ]);
    const [before, after, actions] = [recorder(), recorder(), recorder()];
    chat.registerMessageRenderer({ position: 'before', role: 'assistant', render: before.render });
    chat.registerMessageRenderer({ position: 'after', role: 'assistant', render: after.render });
    chat.registerMessageRenderer({ position: 'actions', role: 'assistant', render: actions.render });
    const finished = chat.send('Go');
    await agent.paused();
    await until(() => after.lives[0]?.turns.at(-1)?.text.includes('One'));
    agent.resume();
    await until(() => after.lives[0]!.turns.at(-1)!.text.includes('three'));
    const [first, last] = [part(chat, 'assistant-message'), all(chat, '[part~=assistant-message]').at(-1)];
    expect(box(before.lives[0]!.node).bottom).to.be.at.most(box(first).top);
    expect(box(after.lives[0]!.node).top).to.be.at.least(box(last).bottom);
    expect(actions.lives).to.have.length(0);

    await agent.paused();
    agent.resume();
    await finished;
    await until(() => actions.lives.length);
    const lives = [before, after, actions].flatMap((each) => each.lives);
    expect(lives.map(({ turns }) => turns.at(-1))).to.deep.equal(lives.map(() => chat.turns[1]));
    expect(lives.map(({ destroys }) => destroys)).to.deep.equal([0, 0, 0]);
    chat.messages = [];
    await chat.updateComplete;
    chat.remove();
    await nextFrame();
    expect(lives.map(({ destroys }) => destroys)).to.deep.equal([1, 1, 1]);
    expect(chat.children).to.have.length(0);
  });

  it('is not updated while another turn streams, or when another renderer comes and goes', async () => {
    const { chat } = mountChat(['A long reply in several deltas'], { messages: history(2) });
    const [kept, removed] = [recorder(), recorder()];
    const remove = chat.registerMessageRenderer({ position: 'after', render: removed.render });
    chat.registerMessageRenderer({ position: 'after', render: kept.render });
    await until(() => kept.lives.length === 2);
    await chat.send('More');
    await until(() => kept.lives.length === 4);
    remove();
    await until(() => removed.lives.every(({ destroys }) => destroys === 1));
    expect(kept.lives.slice(0, 2).map(({ turns }) => turns.length)).to.deep.equal([1, 1]);
    expect(kept.lives.map(({ destroys }) => destroys)).to.deep.equal([0, 0, 0, 0]);
  });

  for (const [ending, step] of [
    ['a Stop', { pause: true }],
    ['a failed run', { error: 'Down' }],
  ] as const) {
    it(`gets the last state of a reply after ${ending}`, async () => {
      const { chat, agent } = mountChat([['Half', step]]);
      const { lives, render } = recorder();
      chat.registerMessageRenderer({ position: 'after', role: 'assistant', render });
      void chat.send('Go');
      if ('pause' in step) await agent.paused().then(() => chat.stop());
      await until(() => lives[0]?.turns.at(-1)?.streaming === false);
      expect([lives.length, lives[0]!.turns.at(-1)!.text]).to.deep.equal([1, 'Half']);
    });
  }

  it('is destroyed once when the chat leaves the page, and is back when it returns', async () => {
    const { chat } = mountChat([], { messages: history(1) });
    const { lives, render } = recorder();
    chat.registerMessageRenderer({ position: 'before', render });
    await until(() => lives.length);
    chat.remove();
    await until(() => lives[0]!.destroys);
    stage.append(chat);
    await until(() => lives[1]?.node.checkVisibility());
    expect(lives.map(({ destroys }) => destroys)).to.deep.equal([1, 0]);
  });

  it('stays above a user’s message through an edit', async () => {
    const { chat } = mountChat([], { messages: history(2) });
    const { lives, render } = recorder();
    chat.registerMessageRenderer({ position: 'before', role: 'user', render });
    await until(() => lives.length);
    await press(chat, 'Edit message');
    await until(() => all(chat, 'textarea').length === 2);
    await sendKeys({ press: 'Escape' });
    await until(() => all(chat, 'textarea').length === 1);
    expect(lives).to.have.length(1);
    expect(box(lives[0]!.node).bottom).to.be.at.most(box(part(chat, 'user-message')).top);
  });

  it('is mounted only near the viewport of a long thread', async () => {
    const { chat } = mountChat([], { messages: history(2000) });
    const { lives, render } = recorder();
    chat.registerMessageRenderer({ position: 'before', render });
    const isMounted = (index: number) => lives.some(({ turns }) => turns[0]!.text === `Message ${index}`);
    await until(() => isMounted(1999));
    await nextFrame();
    expect(lives.length).to.be.below(100);
    await until(() => {
      part(chat, 'transcript').scrollTop = 0;
      return isMounted(0);
    });
    expect(isMounted(1000)).to.equal(false);
  });

  it('reports a throw once, and leaves the turn and the other renderers', async () => {
    const { chat } = mountChat(['One two three four']);
    const errors = record(chat, 'copilot-error');
    const fail = () => {
      throw new Error('No avatar');
    };
    chat.registerMessageRenderer({ position: 'before', role: 'assistant', render: fail });
    chat.registerMessageRenderer({ position: 'before', role: 'assistant', render: () => html`<p>Name</p>` });
    await chat.send('Go');
    await until(() => drawn(chat, 'p')[0]?.checkVisibility());
    expect(errors.map(({ code }) => code)).to.deep.equal(['renderer-failed']);
    expect(errors[0].message).to.include('No avatar');
    expect(textOf(part(chat, 'assistant-message'))).to.equal('One two three four');
  });

  it('refuses a position or a role that it does not know', () => {
    const { chat } = mountChat();
    const register = (config: object) => () =>
      chat.registerMessageRenderer({ render: 'x-y', ...config } as any);
    expect(register({})).to.throw(TypeError, /position/);
    expect(register({ position: 'left' })).to.throw(TypeError, /"before", "after" or "actions"/);
    expect(register({ position: 'after', role: 'tool' })).to.throw(TypeError, /"user" or "assistant"/);
  });
});
