import { ContextConsumer, ContextProvider, createContext } from '@lit/context';
import { sendKeys } from '@web/test-runner-commands';
import { expect } from 'chai';
import { html, LitElement, nothing } from 'lit';
import {
  callMessage,
  define,
  finishedCall,
  freshTag,
  history,
  mountChat,
  nextTask,
  part,
  stage,
  textOf,
  texts,
  until,
} from './harness.js';

const pause = { pause: true } as const;

describe('a card', () => {
  it('goes through its three states in the same nodes', async () => {
    const { chat, agent } = mountChat([
      [{ tool: 'weather', args: ['{"city":"Os', pause, 'lo"}'] }, pause, { result: 'Rain' }],
    ]);
    chat.registerRenderTool({
      name: 'weather',
      render: ({ status, args, result }) => html`<p>${status} ${args.city} ${result}</p>`,
    });
    void chat.send('Hi');
    await until(() => textOf(chat) === 'inProgress Os');
    const paragraph = chat.querySelector('p')!;
    agent.resume();
    await until(() => textOf(paragraph) === 'executing Oslo');
    await agent.paused();
    agent.resume();
    await until(() => textOf(paragraph) === 'complete Oslo Rain');
    expect(paragraph.parentElement!.parentElement).to.equal(chat);
  });

  it('may be a node, a string that stays text, a tag or a class', async () => {
    class Named extends HTMLElement {
      set toolCall({ name }: any) {
        this.textContent = name;
      }
    }
    const tag = define(Named);
    const renders = { node: () => new Text('node'), text: () => '<b>text</b>', tag, class: Named };
    const { chat } = mountChat([], {
      messages: Object.keys(renders).flatMap((name) => finishedCall(name, name)),
    });
    for (const [name, render] of Object.entries(renders)) chat.registerRenderTool({ name, render });
    await chat.updateComplete;
    expect([...chat.children].map(textOf)).to.deep.equal(['node', '<b>text</b>', 'tag', 'class']);
  });

  it('reaches an element that is defined later', async () => {
    const tag = freshTag();
    const { chat } = mountChat([], { messages: finishedCall('c', 'late', {}, 'Result') });
    chat.registerRenderTool({ name: 'late', render: tag });
    await until(() => chat.querySelector(tag));
    customElements.define(
      tag,
      class extends HTMLElement {
        set toolCall({ result }: any) {
          this.textContent = result;
        }
      },
    );
    await until(() => textOf(chat) === 'Result');
  });

  it('gives a component function the arguments, and elements their own property', async () => {
    const render = define(class extends HTMLElement {});
    const { chat } = mountChat([
      [
        { activity: 'plan', content: { step: 1 } },
        { tool: 'chart', args: { title: 'Sales' } },
      ],
      [{ interrupt: { id: 'i', reason: 'check' } }],
    ]);
    chat.registerComponent({ name: 'chart', render: ({ title }) => title });
    chat.registerActivityRenderer({ activityType: 'plan', render });
    chat.registerInterruptRenderer({ render });
    await chat.send('Hi');
    await chat.updateComplete;
    const [activity, question] = chat.querySelectorAll<any>(render);
    expect([textOf(chat), activity.activity.content, question.interrupt.interrupt.id]).to.deep.equal([
      'Sales',
      { step: 1 },
      'i',
    ]);
  });

  it('keeps its value, focus and caret when a snapshot renames and reorders messages', async () => {
    const { chat, agent } = mountChat([
      ({ messages }) => [
        { type: 'TOOL_CALL_START', toolCallId: 'c', toolCallName: 'form', parentMessageId: 'draft' },
        { type: 'TOOL_CALL_END', toolCallId: 'c' },
        pause,
        {
          type: 'MESSAGES_SNAPSHOT',
          messages: [...history(120), ...messages, { ...callMessage('c', 'form'), content: 'Fill this in' }],
        },
      ],
    ]);
    const form = () => ({ name: 'form', render: () => html`<input />` });
    chat.registerRenderTool(form());
    const sent = chat.send('Hi');
    const input = await until(() => chat.querySelector('input'));
    input.focus();
    await sendKeys({ type: 'Main St' });
    input.setSelectionRange(2, 2);
    await agent.paused();
    agent.resume();
    await sent;
    chat.registerRenderTool(form());
    await chat.updateComplete;
    expect(texts(chat, 'user-message')).to.have.length(61);
    expect(document.activeElement === input && chat.querySelector('input') === input).to.equal(true);
    expect([input.value, input.selectionStart]).to.deep.equal(['Main St', 2]);
  });

  it('gets the page’s styles and context', async () => {
    const context = createContext<string>('user');
    class Greeting extends LitElement {
      user = new ContextConsumer(this, { context, subscribe: true });
      render() {
        return this.user.value;
      }
    }
    stage.innerHTML = '<style>.loud { color: rgb(9, 8, 7) }</style><div></div>';
    const provider = new ContextProvider(stage.querySelector('div')!, { context, initialValue: 'Ada' });
    const { chat } = mountChat([], { messages: finishedCall('c', 'greet') }, stage.querySelector('div')!);
    const tag = define(Greeting);
    chat.registerRenderTool({ name: 'greet', render: tag });
    const card = await until(() => chat.querySelector(tag));
    card.className = 'loud';
    await until(() => textOf(card.shadowRoot!) === 'Ada');
    provider.setValue('Grace');
    await until(() => textOf(card.shadowRoot!) === 'Grace');
    expect(getComputedStyle(card).color).to.equal('rgb(9, 8, 7)');
  });

  it('is put back when a framework wipes the chat’s children', async () => {
    const { chat } = mountChat([], { messages: finishedCall('c', 'form') });
    chat.registerRenderTool({ name: 'form', render: () => html`<input />` });
    const input = await until(() => chat.querySelector('input'));
    chat.textContent = '';
    await until(() => input.checkVisibility());
  });

  it('is mounted once and destroyed once, while it is still in the page', async () => {
    const log: unknown[] = [];
    const mount = (host: HTMLElement) => {
      log.push(host.parentElement!.localName);
      return { update() {}, destroy: () => log.push(host.parentElement?.localName) };
    };
    const { chat } = mountChat([[{ tool: 'x', args: { a: 'b'.repeat(99) }, result: 'ok' }]]);
    chat.registerRenderTool({ name: 'x', render: { mount } });
    await chat.send('Hi');
    await chat.updateComplete;
    stage.append(chat);
    await nextTask();
    expect(log).to.have.length(1);
    chat.remove();
    await until(() => !chat.children.length);
    expect(log).to.deep.equal(['copilot-chat', 'copilot-chat']);
  });

  it('is not carried to another thread’s call of the same id', async () => {
    const { chat } = mountChat([], { messages: finishedCall('c', 'form') });
    chat.registerRenderTool({ name: 'form', render: () => html`<input />` });
    (await until(() => chat.querySelector('input'))).value = 'Private';
    chat.newThread();
    chat.messages = finishedCall('c', 'form');
    await chat.updateComplete;
    expect([...chat.querySelectorAll('input')].map(({ value }) => value)).to.deep.equal(['']);
  });

  it('takes no room when it draws nothing', async () => {
    const [question, answer] = history(2);
    const { chat } = mountChat([], { messages: [question!, answer!] });
    chat.registerRenderTool({ name: 'quiet', render: () => nothing });
    const top = async () => (
      await chat.updateComplete,
      part(chat, 'assistant-message').getBoundingClientRect().top
    );
    const before = await top();
    const activity = { id: 'a', role: 'activity' as const, activityType: 'unknown', content: {} };
    chat.messages = [question!, ...finishedCall('c', 'quiet'), activity, answer!];
    expect(await top()).to.equal(before);
  });

  it('answers a question through respond', async () => {
    const { chat, agent } = mountChat([[{ tool: 'ask' }], 'Thanks']);
    chat.registerHumanInTheLoop({
      name: 'ask',
      render: ({ respond, result }) => result ?? html`<button @click=${() => respond?.('Yes')}></button>`,
    });
    await chat.send('Hi');
    await chat.updateComplete;
    chat.querySelector('button')!.click();
    await until(() => textOf(chat) === 'Yes' && agent.requests.length === 2);
  });
});
