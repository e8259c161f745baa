import { expect } from 'chai';
import { activity, column, field, operation, surface, text, type } from './a2ui-support.js';
import { mountChat, pause, until } from './support.js';

describe('A2UI updates', () => {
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
      surface(column({ ...text('a', 'Title'), variant: 'h1' } as any, text('b', 'Soon'), text('c', 'Gone'))),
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
