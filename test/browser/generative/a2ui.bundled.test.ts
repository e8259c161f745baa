import { basicCatalog, Catalog, TextApi } from '@a2ui/web_core/v0_9';
import { A2uiLitElement } from '@a2ui/web_core/v0_9/universal';
import { sendKeys } from '@web/test-runner-commands';
import { expect } from 'chai';
import { html } from 'lit';
import { readRecording } from '../../../src/testing/index.js';
import { catchWindows, mountChat, until } from './support.js';

const operation = (kind: string, body: object) => ({ version: 'v0.9', [kind]: { surfaceId: 's', ...body } });
const activity = (content: object) => ({ activity: 'a2ui-surface', content });
const surface = (components: object[], data?: object, settings?: object) =>
  activity({
    a2ui_operations: [
      operation('createSurface', {
        catalogId: 'https://a2ui.org/specification/v0_9/basic_catalog.json',
        ...settings,
      }),
      operation('updateComponents', { components }),
      ...(data ? [operation('updateDataModel', { path: '/', value: data })] : []),
    ],
  });

const column = (...children: { id: string }[]) => [
  { id: 'root', component: 'Column', children: children.map(({ id }) => id) },
  ...children,
];
const text = (id: string, value: unknown) => ({ id, component: 'Text', text: value });
const field = (id: string, more?: object) => ({
  id,
  component: 'TextField',
  label: id,
  value: { path: `/${id}` },
  ...more,
});
const button = (action: object, more?: object) => ({
  id: 'button',
  component: 'Button',
  child: 'face',
  action,
  ...more,
});
const submit = { event: { name: 'submit', context: { name: { path: '/name' } } } };
const face = text('face', 'Go');
const pause = { pause: true } as const;

async function show(step: ReturnType<typeof activity>, properties = {}) {
  const mounted = mountChat([[step], 'Thanks', 'Again'], { a2ui: true, ...properties });
  await mounted.chat.send('Show it');
  return mounted;
}

async function type(input: HTMLElement, keys: string) {
  input.focus();
  await sendKeys({ type: keys });
}

describe('A2UI', () => {
  it('draws a recorded surface with no card for its call, and styles nothing of the page', async () => {
    const recording = await (await fetch('/test/fixtures/recordings/a2ui-1.sse')).text();
    const { chat, all, texts } = mountChat(readRecording(recording), { a2ui: true });
    await chat.send('Show a form');
    await until(() => all('input')[0]?.value === 'Ada');
    expect(texts('[role=heading]')).to.eql(['Sign up']);
    expect(texts('.note')).to.eql([]);
    expect(chat.textContent + chat.shadowRoot!.textContent).not.to.include('render_a2ui');
    expect(document.adoptedStyleSheets).to.have.length(0);
  });

  it('is off until it is asked for', async () => {
    const { chat, agent } = mountChat(['One', 'Two', 'Three'], {});
    await chat.send('1');
    chat.a2ui = true;
    await chat.send('2');
    chat.a2ui = false;
    await chat.send('3');
    expect(agent.requests.map(({ context }) => context.length)).to.eql([0, 2, 0]);
    expect(agent.requests.map(({ forwardedProps }) => forwardedProps.a2uiCatalogAvailable)).to.eql([
      undefined,
      true,
      undefined,
    ]);
    expect(Object.keys(JSON.parse(agent.requests[1].context[0].value).components)).to.have.length(18);
  });

  it('keeps the quoted words of a date pattern, and labels that look like lists', async () => {
    const date = { call: 'formatDate', args: { value: '2030-06-15T12:00:00Z', format: "'Late in' yyyy" } };
    const { texts } = await show(surface(column(text('a', date), text('b', '1.'), text('c', ' - Qty: '))));
    await until(() => texts('.Text').length > 0);
    expect(texts('.Text')).to.eql(['Late in 2030', '1.', '- Qty:']);
  });

  describe('while it streams', () => {
    it('keeps the field, its focus and what was typed, and takes the rest of the new data', async () => {
      const late = surface(column(text('intro', 'Hello'), field('name'), field('city')), {
        name: 'Ada',
        city: 'Oslo',
      });
      const { chat, agent, all, find } = mountChat([[surface(column(field('name'))), pause, late]], {
        a2ui: true,
      });
      const turn = chat.send('Show it');
      const name = await find('input');
      await type(name, 'Grace');
      agent.resume();
      await turn;
      await until(() => all('input')[1]?.value === 'Oslo');
      expect(all('input')[0]).to.equal(name);
      expect(name.value).to.equal('Grace');
      expect(name.matches(':focus')).to.equal(true);
    });

    it('keeps an edited row as a template grows, and leaves the conversation’s copy alone', async () => {
      const list = [
        { id: 'root', component: 'List', children: { componentId: 'row', path: '/rows' } },
        { id: 'row', component: 'CheckBox', label: { path: 'title' }, value: { path: 'done' } },
      ];
      const rows = ['a', 'b'].map((title) => ({ title, done: false }));
      const { chat, agent, all, find, texts } = mountChat(
        [[surface(list, { rows: rows.slice(0, 1) }), pause, surface(list, { rows })]],
        { a2ui: true },
      );
      const turn = chat.send('Show it');
      (await find('input')).click();
      agent.resume();
      await turn;
      await until(() => texts('label').join() === 'a,b');
      expect(all('input').map(({ checked }) => checked)).to.eql([true, false]);
      expect(JSON.stringify(chat.messages)).not.to.include('"done":true');
    });

    it('follows a component that changes its kind, loses a property or goes', async () => {
      const steps = [
        surface(
          column({ ...text('a', 'Title'), variant: 'h1' } as any, text('b', 'Soon'), text('c', 'Gone')),
        ),
        pause,
        surface(column(text('a', 'Title'), field('b'))),
      ];
      const { chat, agent, find, texts } = mountChat([steps], { a2ui: true });
      void chat.send('Show it');
      await find('[role=heading]');
      agent.resume();
      await find('input');
      await until(() => texts('[role=heading]').length === 0);
      expect(texts('.Text')).to.eql(['Title']);
    });

    it('lets a later activity update and delete an earlier surface', async () => {
      const later = (kind: string, body = {}) => [activity({ a2ui_operations: [operation(kind, body)] })];
      const { chat, texts } = mountChat(
        [
          [surface([text('root', { path: '/n' })], { n: 'one' })],
          later('updateDataModel', { path: '/n', value: 'two' }),
          later('deleteSurface'),
        ],
        { a2ui: true },
      );
      for (const expected of ['one', 'two', '']) {
        await chat.send('Next');
        await until(() => texts('.surface').join() === expected);
      }
      expect(texts('.note')).to.eql([]);
    });
  });

  describe('actions', () => {
    it('sends one run for a double click, with no message, and only that run carries it', async () => {
      const form = surface([...column(field('name'), button(submit)), face], {}, { sendDataModel: true });
      const { chat, agent, find } = mountChat([[form], [pause, 'Thanks'], 'Hello'], { a2ui: true });
      await chat.send('Show it');
      await type(await find('input'), 'Ada');
      const go = await find('button');
      go.click();
      go.click();
      await agent.paused();
      agent.resume();
      await chat.send('Hello');

      const [, action, next] = agent.requests;
      expect(agent.requests).to.have.length(3);
      expect(action.forwardedProps.a2uiAction.userAction).to.deep.include({
        name: 'submit',
        surfaceId: 's',
        sourceComponentId: 'button',
        context: { name: 'Ada' },
      });
      expect(action.forwardedProps.a2uiClientDataModel.surfaces).to.eql({ s: { name: 'Ada' } });
      expect(action.messages.filter(({ role }) => role === 'user')).to.have.length(1);
      expect(next.forwardedProps).not.to.have.property('a2uiAction');
    });

    it('lets the agent clear a field once it has been sent', async () => {
      const form = (data: object) => [
        { ...surface([...column(field('name'), button(submit)), face], data), id: 'form' },
      ];
      const { chat, find } = mountChat([form({}), form({ name: '' })], { a2ui: true });
      await chat.send('Show it');
      const name = await find('input');
      await type(name, 'Ada');
      (await find('button')).click();
      await until(() => name.value === '');
    });

    it('lets a later activity put a sent field back as it was, and leaves the others', async () => {
      const form = surface([...column(field('name'), field('city'), button(submit)), face], {
        name: '',
        city: '',
      });
      const reset = activity({
        a2ui_operations: [operation('updateDataModel', { path: '/name', value: '' })],
      });
      const { chat, all, find } = mountChat([[form], [reset]], { a2ui: true });
      await chat.send('Show it');
      await find('input');
      for (const input of all('input')) await type(input, 'Ada');
      (await find('button')).click();
      await until(
        () =>
          all('input')
            .map(({ value }) => value)
            .join() === ',Ada',
      );
    });

    it('disables a button while a check fails, and explains a field once it has been visited', async () => {
      const checks = [
        { condition: { call: 'email', args: { value: { path: '/name' } } }, message: 'Not an address' },
      ];
      const { find, texts } = await show(
        surface([...column(field('name', { checks }), button(submit, { checks })), face], { name: '' }),
      );
      const [name, go] = [await find('input'), await find('button')];
      expect(go.disabled).to.equal(true);
      expect(texts('.problem')).to.eql([]);
      await type(name, 'ada');
      name.blur();
      await until(() => texts('.problem')[0] === 'Not an address');
      await type(name, '@example.com');
      await until(() => !go.disabled && texts('.problem').length === 0);
    });

    it('writes every kind of input to the data', async () => {
      const options = ['a', 'b'].map((value) => ({ label: value, value }));
      const bound = (id: string, component: string, more: object) => ({
        id,
        component,
        label: id,
        value: { path: `/${id}` },
        ...more,
      });
      const inputs = [
        bound('one', 'ChoicePicker', { options }),
        bound('other', 'ChoicePicker', { options, displayStyle: 'chips' }),
        bound('many', 'ChoicePicker', { options, variant: 'multipleSelection' }),
        bound('level', 'Slider', { max: 10 }),
        bound('when', 'DateTimeInput', { enableDate: true, enableTime: true }),
      ];
      const action = { event: { name: 'save', context: { all: { path: '/' } } } };
      const { agent, all, find } = await show(
        surface([...column(...inputs, button(action)), face], { one: ['a'], when: '2030-01-02T03:04:05Z' }),
      );
      const when = await find('[type=datetime-local]');
      expect(when.value).to.equal('2030-01-02T03:04');
      for (const index of [1, 2, 4, 5]) all('.option input')[index].click();
      for (const [input, value] of [
        [when, '2031-01-01T10:00'],
        [await find('[type=range]'), '7'],
      ] as const) {
        input.value = value;
        for (const type of ['input', 'change']) input.dispatchEvent(new Event(type));
      }
      (await find('button')).click();
      const { forwardedProps } = await until(() => agent.requests[1]);
      expect(forwardedProps.a2uiAction.userAction.context.all).to.eql({
        one: ['b'],
        other: ['a'],
        many: ['a', 'b'],
        level: 7,
        when: '2031-01-01T10:00',
      });
    });

    it('works tabs and a modal from the keyboard', async () => {
      const { all, find } = await show(
        surface([
          {
            id: 'root',
            component: 'Tabs',
            tabs: [
              { title: 'One', child: 'a' },
              { title: 'Two', child: 'modal' },
            ],
          },
          { id: 'modal', component: 'Modal', trigger: 'face', content: 'b' },
          text('a', 'First'),
          text('b', 'Inside'),
          face,
        ]),
      );
      const dialog = await find<HTMLDialogElement>('dialog');
      all('[role=tab]')[0].focus();
      for (const press of ['ArrowRight', 'Tab', 'Enter']) await sendKeys({ press });
      await until(() => dialog.open);
      expect(all('[role=tabpanel]').map(({ hidden }) => hidden)).to.eql([true, false]);
      await sendKeys({ press: 'Escape' });
      await until(() => !dialog.open);
    });
  });

  describe('trust', () => {
    const url = `${location.origin}/test/fixtures/recordings/info.json`;
    const media = surface(
      column(
        ...['Image', 'Video', 'AudioPlayer'].map((id) => ({ id, component: id, url })),
        text('t', `![x](${url})`),
      ),
    );

    for (const [name, a2ui] of [
      ['the basic catalog', true],
      ['a catalog made from the official one', { catalog: basicCatalog }],
    ] as const) {
      it(`loads media only on a click, with ${name}`, async () => {
        const { all, find, texts } = await show(media, { a2ui });
        await until(() => all('button').length === 4);
        expect(all('[src]')).to.have.length(0);
        expect(texts('button').every((text) => text.includes(location.host))).to.equal(true);
        all('button')[0].click();
        expect((await find('img')).src).to.equal(url);
        expect(all('[src]')).to.have.length(1);
      });
    }

    it('loads media from media-origins', async () => {
      const { all } = await show(media, { mediaOrigins: 'self' });
      await until(() => all('[src]').length === 4);
    });

    it('opens only safe links, and only on a click', async () => {
      const opened = catchWindows();
      const openUrl = (url: string) => ({ call: 'openUrl', args: { url } });
      const { all } = await show(
        surface([
          ...column(
            text('bound', openUrl(`${location.origin}/bound`)),
            button({ functionCall: openUrl('javascript:alert(1)') }, { id: 'script' }),
            button({ functionCall: openUrl(url) }),
          ),
          face,
        ]),
      );
      await until(() => all('button').length === 2);
      for (const each of all('button')) each.click();
      await until(() => opened.length);
      expect(opened).to.eql([[url, '_blank', 'noopener,noreferrer']]);
    });

    it('draws Markdown, and keeps HTML as text', async () => {
      const { all, find, texts } = await show(
        surface([text('root', '**Bold** <img src=x> [a](javascript:alert(1))')]),
      );
      await find('.Text strong');
      expect(texts('.Text')[0]).to.include('<img src=x>');
      expect(all('img, a[href]')).to.have.length(0);
    });

    it('draws icons as shapes, even ones that the catalog lacks', async () => {
      const names = ['home', 'arrow_back', 'arrowBack', 'madeUp', { svgPath: 'M0 0h9v9z' }];
      const { all, texts } = await show(
        surface(column(...names.map((name, id) => ({ id: `i${id}`, component: 'Icon', name })))),
      );
      await until(() => all('path').length === 5);
      expect(new Set(all('path').map((path) => path.getAttribute('d'))).size).to.equal(4);
      expect(texts('.surface, .note')).to.eql([]);
    });
  });

  describe('the host’s options', () => {
    class Badge extends A2uiLitElement<typeof TextApi> {
      override render() {
        return html`Badge: ${this.controller.props.text}`;
      }
    }
    const catalog = new Catalog('shop', '0.9', [
      { name: 'Badge', schema: TextApi.schema, tagName: 'shop-badge', element: Badge },
    ]);

    it('draws the host’s components beside the basic ones, and tells the agent', async () => {
      const { agent, find } = await show(
        surface(column({ id: 'b', component: 'Badge', text: { path: '/n' } } as any), { n: 'New' }),
        { a2ui: { catalog } },
      );
      const badge = await find('shop-badge');
      await until(() => badge.shadowRoot!.textContent.includes('Badge: New'));
      const told = JSON.parse(agent.requests[0].context[0].value);
      expect(told.catalogId).to.equal('shop');
      expect(told.components).to.include.keys('Badge', 'Column');
    });

    it('follows the chat’s tokens, and takes a new theme without drawing again', async () => {
      const { chat, find } = await show(surface([...column(button(submit, { variant: 'primary' })), face]));
      const go = await find('button');
      chat.style.setProperty('--copilot-accent', 'rgb(1, 2, 3)');
      expect(getComputedStyle(go).backgroundColor).to.equal('rgb(1, 2, 3)');
      chat.a2ui = { theme: { primaryColor: 'rgb(4, 5, 6)' } };
      await until(() => getComputedStyle(go).backgroundColor === 'rgb(4, 5, 6)');
      expect(await find('button')).to.equal(go);
    });
  });

  describe('bad input', () => {
    const doubling = Array.from({ length: 40 }, (_, n) => ({
      id: n ? `n${n}` : 'root',
      component: 'Row',
      children: [`n${n + 1}`, `n${n + 1}`],
    }));
    const chain = Array.from({ length: 100 }, (_, n) => ({
      id: n ? `n${n}` : 'root',
      component: 'Card',
      child: `n${n + 1}`,
    }));
    const template = (id: string, componentId: string) => ({
      id,
      component: 'List',
      children: { componentId, path: '/rows' },
    });
    const cases = {
      'an unknown component': [surface([{ id: 'root', component: 'Chart' }]), /no component “Chart”/],
      'a missing property': [surface([{ id: 'root', component: 'Text' }]), /Text “root” has no valid “text”/],
      'an unknown function': [surface([text('root', { call: 'shout', args: {} })]), /no function “shout”/],
      'no root': [surface([face]), /“root” never came/],
      'a cycle': [
        surface([
          { id: 'root', component: 'Card', child: 'a' },
          { id: 'a', component: 'Card', child: 'root' },
        ]),
        /contains itself/,
      ],
      'a surface that doubles at each level': [surface(doubling), /more than 5000/],
      'templates that multiply': [
        surface([template('root', 'a'), template('a', 'face'), face], { rows: Array(100).fill(0) }),
        /more than 5000/,
      ],
      'deep nesting': [surface(chain), /more than 64 levels/],
      'a write to a prototype': [
        activity({ a2ui_operations: [operation('updateDataModel', { path: '/__proto__/x', value: 1 })] }),
        /Forbidden path/,
      ],
      'an operation of another version': [
        activity({ a2ui_operations: [{ beginRendering: {} }] }),
        /not an A2UI v0.9 operation/,
      ],
      'a failed generation': [
        activity({ status: 'failed', error: 'Three attempts failed' }),
        /Three attempts failed/,
      ],
    } as const;

    for (const [name, [step, pattern]] of Object.entries(cases)) {
      it(`explains ${name}, and goes on`, async () => {
        const { chat, errors, note } = await show(step);
        expect(await note(pattern)).to.include('could not be shown');
        await chat.send('Go on');
        expect(chat.messages.at(-1)!.content).to.equal('Thanks');
        expect(errors.map(({ code }) => code)).to.eql(['generative-ui-failed']);
      });
    }

    it('draws what it can around an unknown component, and overlooks stray properties', async () => {
      const { note, texts } = await show(
        surface(column({ id: 'x', component: 'Chart' } as any, { ...face, gap: 16, variant: 'huge' } as any)),
      );
      await note(/Part of this interface.*Chart/);
      await until(() => texts('.Text').join() === 'Go');
    });

    it('stops waiting when the run ends', async () => {
      const { chat, agent, all, note } = mountChat([[activity({ status: 'building' }), pause]], {
        a2ui: true,
        labels: { uiUnfinished: 'Inachevé' },
      });
      void chat.send('Show it');
      await note(/Building/);
      agent.resume();
      await note(/Inachevé/);
      expect(all('[aria-busy=true]')).to.have.length(0);
    });
  });
});
