import { sendKeys } from '@web/test-runner-commands';
import { expect } from 'chai';
import { surface, type } from './a2ui-support.js';
import { mountChat, pause, until } from './support.js';

const list = (rows: object[]) =>
  surface(
    [
      { id: 'root', component: 'List', children: { componentId: 'row', path: '/rows' } },
      {
        id: 'row',
        component: 'TextField',
        variant: 'number',
        label: { path: 'fruit' },
        value: { path: 'count' },
      },
    ],
    { rows },
  );
const row = (fruit: string, more?: object) => ({ fruit, count: 1, ...more });
const rows = (...fruits: string[]) => fruits.map((fruit) => row(fruit));
const numbered = (...fruits: string[]) => fruits.map((fruit, id) => row(fruit, { id }));

/** Types 9 into the second row of `before`, and then has the agent send `after`. */
async function replaceList(before: object[], after: object[]) {
  const { chat, agent, all } = mountChat([[list(before), pause, list(after)]], { a2ui: true });
  const turn = chat.send('Show it');
  const second = await until(() => all('input')[1]);
  second.select();
  await type(second, '9');
  agent.resume();
  await turn;
  await chat.updateComplete;
  await new Promise((resolve) => setTimeout(resolve));
  const shown = () =>
    all('input')
      .map((input) => `${input.labels![0].textContent.trim()} ${input.value}`)
      .join(', ');
  return { shown, all };
}

describe('a value typed into a row of an A2UI list', () => {
  const basket = rows('Apples', 'Pears', 'Plums');
  const cases: Record<string, [object[], object[], string]> = {
    'stays with its item when an earlier one goes': [basket, rows('Pears', 'Plums'), 'Pears 9, Plums 1'],
    'stays with its item when the list is sorted': [
      basket,
      rows('Plums', 'Figs', 'Apples', 'Pears'),
      'Plums 1, Figs 1, Apples 1, Pears 9',
    ],
    'stays with an item whose other fields change': [
      basket,
      [row('Pears', { price: '€2', count: 3 }), row('Plums')],
      'Pears 9, Plums 1',
    ],
    'stays with its item among others of the same name': [
      ['S', 'M', 'L'].map((size) => row('Box', { size })),
      ['M', 'L'].map((size) => row('Box', { size })),
      'Box 9, Box 1',
    ],
    'does not follow its id when the rows are renumbered': [
      numbered('Apples', 'Pears', 'Plums'),
      numbered('Pears', 'Plums'),
      'Pears 1, Plums 1',
    ],
    'goes when its item goes': [basket, rows('Apples', 'Plums'), 'Apples 1, Plums 1'],
    'goes when another item takes its place': [
      basket,
      rows('Apples', 'Figs', 'Plums'),
      'Apples 1, Figs 1, Plums 1',
    ],
    'goes when another item takes its id': [
      numbered('Apples', 'Pears'),
      numbered('Apples', 'Figs'),
      'Apples 1, Figs 1',
    ],
  };
  for (const [name, [before, after, expected]] of Object.entries(cases)) {
    it(name, async () => {
      const { shown } = await replaceList(before, after);
      expect(shown()).to.equal(expected);
    });
  }

  it('takes the focus along, so that the next key goes to the same item', async () => {
    const { shown, all } = await replaceList(basket, rows('Pears', 'Plums'));
    await until(() => all('input:focus')[0]);
    await sendKeys({ press: 'End' });
    await sendKeys({ type: '5' });
    expect(shown()).to.equal('Pears 95, Plums 1');
  });
});
