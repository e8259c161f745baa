import { ContextConsumer, ContextProvider, createContext } from '@lit/context';
import { sendKeys } from '@web/test-runner-commands';
import { expect } from 'chai';
import { html, LitElement, nothing } from 'lit';
import {
  all,
  buttons,
  callMessage,
  define,
  finishedCall,
  freshTag,
  history,
  mountChat,
  nextTask,
  part,
  press,
  record,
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
    await until(() => /Done.*"q": "Oslo".*<img src=x>/.test(textOf(part(chat, 'card'))));
    expect(spinner.getAnimations()).to.have.length(0);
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

describe('the interrupt card', () => {
  async function ask(...interrupt: object[]) {
    const { chat, agent } = mountChat([[{ interrupt }], 'Thanks']);
    await chat.send('Hi');
    await chat.updateComplete;
    const answers = async () =>
      (await until(() => agent.requests[1]?.resume)).map(({ status, payload }) => payload ?? status);
    const field = (label: string) =>
      all(chat, 'label').find((each) => textOf(each).startsWith(label)).control;
    return { chat, agent, answers, field };
  }

  it('asks for a yes or a no when there is no schema', async () => {
    const { chat, answers } = await ask(
      ...['Book?', 'Pay?'].map((message) => ({ reason: 'confirmation', message })),
    );
    buttons(chat, 'Approve')[0]!.click();
    await press(chat, 'Decline');
    expect(await answers()).to.deep.equal([{ approved: true }, 'cancelled']);
    await until(() => /Book\?\s*Answered.*Pay\?\s*Cancelled/.test(texts(chat, 'card').join()));
  });

  it('makes a form of a schema, and sends typed values once they are valid', async () => {
    const properties = {
      fullName: { type: 'string', minLength: 3 },
      guests: { type: 'integer', default: 2 },
      note: { anyOf: [{ type: 'string' }, { type: 'null' }] },
      floor: { enum: [1, 2] },
      extras: { type: 'array', items: { enum: ['cot', 'view'] } },
      pets: { type: 'boolean' },
      address: { type: 'object' },
    };
    const { chat, answers, field } = await ask({
      responseSchema: { type: 'object', properties, required: ['fullName'] },
    });
    const complaint = () => textOf(all(chat, 'form [role=alert]')[0]);
    field('Full name').value = 'A';
    field('Floor').selectedIndex = 2;
    field('view').click();
    field('Address').value = '{';
    await press(chat, 'Submit');
    await until(() => complaint() === 'Enter valid JSON.');
    field('Address').value = '{"city":"Oslo"}';
    await press(chat, 'Submit');
    await until(() => complaint().includes('fullName'));
    field('Full name').value = 'Ada';
    await press(chat, 'Submit');
    expect(await answers()).to.deep.equal([
      { fullName: 'Ada', guests: 2, floor: 2, extras: ['view'], pets: false, address: { city: 'Oslo' } },
    ]);
  });

  it('declines in the shape that the schema describes', async () => {
    const { chat, answers } = await ask({
      responseSchema: { type: 'object', properties: { approved: { type: 'boolean' } } },
    });
    await press(chat, 'Decline');
    expect(await answers()).to.deep.equal([{ approved: false }]);
  });

  it('takes text for a request for input, but not on the Enter that ends a composition', async () => {
    const { answers, field } = await ask({ reason: 'input_required' });
    field('Your answer').focus();
    await sendKeys({ type: 'Oslo' });
    const safariEnter = new KeyboardEvent('keydown', {
      key: 'Enter',
      keyCode: 229,
      bubbles: true,
      cancelable: true,
    });
    expect(field('Your answer').dispatchEvent(safariEnter)).to.equal(false);
    await sendKeys({ press: 'Enter' });
    expect(await answers()).to.deep.equal(['Oslo']);
  });

  it('can only be dismissed once it has expired', async () => {
    const { chat, answers } = await ask({ reason: 'confirmation', expiresAt: '2020-01-01T00:00:00Z' });
    expect(buttons(chat, 'Approve')).to.have.length(0);
    await press(chat, 'Dismiss');
    expect(await answers()).to.deep.equal(['cancelled']);
  });
});
