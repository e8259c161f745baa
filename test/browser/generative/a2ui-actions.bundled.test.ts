import { sendKeys } from '@web/test-runner-commands';
import { expect } from 'chai';
import {
  activity,
  button,
  column,
  face,
  field,
  operation,
  show,
  submit,
  surface,
  text,
  type,
} from './a2ui-support.js';
import { mountChat, pause, until } from './support.js';

describe('A2UI actions', () => {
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

  it('sends the data of every surface with sendDataModel along with a chat message', async () => {
    const shared = surface(column(field('name')), { name: '' }, { sendDataModel: true });
    const other = activity({
      a2ui_operations: [
        operation('createSurface', { surfaceId: 'other' }),
        operation('updateComponents', { surfaceId: 'other', components: column(field('city')) }),
      ],
    });
    const { chat, agent, all } = mountChat([[shared], [other], 'Hello'], { a2ui: true });
    await chat.send('Show it');
    await chat.send('And another');
    await until(() => all('input').length === 2);
    for (const input of all('input')) await type(input, 'Ada');
    await chat.send('Is that right?');
    expect(agent.requests[0].forwardedProps).not.to.have.property('a2uiClientDataModel');
    expect(agent.requests[2].forwardedProps.a2uiClientDataModel).to.eql({
      version: 'v0.9',
      surfaces: { s: { name: 'Ada' } },
    });
  });
});

describe('an A2UI modal in a popup', () => {
  async function openModal() {
    const modal = { id: 'root', component: 'Modal', trigger: 'face', content: 'name' };
    const { chat, find } = await show(surface([modal, face, field('name')]), { layout: 'popup', open: true });
    (await find('button')).click();
    return { chat, dialog: await find<HTMLDialogElement>('dialog[open]') };
  }

  it('closes on Escape, and leaves the popup open', async () => {
    const { chat, dialog } = await openModal();
    await sendKeys({ press: 'Escape' });
    expect([dialog.open, chat.open]).to.eql([false, true]);
  });

  it('closes with the popup, so that the page is not left inert', async () => {
    const { chat, dialog } = await openModal();
    chat.open = false;
    await until(() => !dialog.open);
  });
});
