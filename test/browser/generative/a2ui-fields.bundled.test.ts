import { sendKeys } from '@web/test-runner-commands';
import { expect } from 'chai';
import { MemoryStore } from '../../../src/storage/memory.js';
import { activity, button, column, face, field, operation, show, surface, type } from './a2ui-support.js';
import { mountChat, until } from './support.js';

const send = (path: string) => button({ event: { name: 'send', context: { value: { path } } } });
const check = (call: string, args: object) => ({
  checks: [{ condition: { call, args: { value: { path: '/n' }, ...args } }, message: 'Wrong' }],
});

async function showForm(input: { id: string }, data: object = {}) {
  const mounted = await show(surface([...column(input, send(`/${input.id}`)), face], data));
  return {
    ...mounted,
    input: await mounted.find('input'),
    submit: await mounted.find('button'),
    sentValue: async () =>
      (await until(() => mounted.agent.requests[1])).forwardedProps.a2uiAction.userAction.context.value,
  };
}

describe('A2UI fields', () => {
  describe('for numbers', () => {
    it('passes a numeric check and sends a number', async () => {
      const { input, submit, texts, sentValue } = await showForm(
        field('n', { variant: 'number', ...check('numeric', { min: 10 }) }),
      );
      await type(input, '1');
      input.blur();
      await until(() => texts('.problem')[0] === 'Wrong');
      await type(input, '2');
      await until(() => texts('.problem').length === 0);
      submit.click();
      expect(await sentValue()).to.equal(12);
    });

    it('leaves the text as it is typed', async () => {
      const { input, submit, sentValue } = await showForm(field('n', { variant: 'number' }), { n: 5 });
      input.select();
      await type(input, '-1.05');
      await sendKeys({ press: 'Backspace' });
      expect(input.value).to.equal('-1.0');
      await sendKeys({ type: '70' });
      submit.click();
      expect(await sentValue()).to.equal(-1.07);
      expect(input.value).to.equal('-1.070');
    });

    for (const [variant, call, args] of [
      ['shortText', 'numeric', { min: 10 }],
      ['number', 'regex', { pattern: '^\\d\\d$' }],
      ['number', 'length', { min: 2 }],
    ] as const) {
      it(`applies a ${call} check to a ${variant} field`, async () => {
        const { input, texts } = await showForm(field('n', { variant, ...check(call, args) }));
        await type(input, '1');
        input.blur();
        await until(() => texts('.problem')[0] === 'Wrong');
        await type(input, '2');
        await until(() => texts('.problem').length === 0);
      });
    }
  });

  describe('with constraints', () => {
    const zip = field('zip', { validationRegexp: '^[\\d-]{5}$' });

    it('holds an action back until the text matches validationRegexp', async () => {
      const { input, submit, texts, sentValue } = await showForm(zip, { zip: '12' });
      submit.click();
      await until(() => texts('.problem')[0] === 'This is not in the expected format.');
      expect(input.matches(':focus[aria-invalid=true]')).to.equal(true);
      await sendKeys({ press: 'End' });
      await sendKeys({ type: '345' });
      submit.click();
      expect(await sentValue()).to.equal('12345');
    });

    it('holds an action back until a date is between min and max', async () => {
      const day = field('day', {
        component: 'DateTimeInput',
        enableDate: true,
        min: '2030-01-10',
        max: '2030-01-20',
      });
      const { input, submit, texts, sentValue } = await showForm(day, { day: '' });
      for (const [value, problem] of [
        ['2030-01-09', 'Choose 2030-01-10 or later.'],
        ['2030-01-21', 'Choose 2030-01-20 or earlier.'],
        ['2030-01-10', ''],
      ]) {
        input.value = value;
        input.dispatchEvent(new Event('change', { bubbles: true }));
        await until(() => texts('.problem').join() === problem);
        submit.click();
      }
      expect(await sentValue()).to.equal('2030-01-10');
    });

    it('lets an action through that does not send the invalid value', async () => {
      const { agent, find } = await show(
        surface([...column(zip, button({ event: { name: 'cancel' } })), face], { zip: '12' }),
      );
      (await find('button')).click();
      const { forwardedProps } = await until(() => agent.requests[1]);
      expect(forwardedProps.a2uiAction.userAction.name).to.equal('cancel');
    });

    it('opens the tab that hides the invalid field', async () => {
      const tabs = {
        id: 'tabs',
        component: 'Tabs',
        tabs: [
          { title: 'One', child: 'face' },
          { title: 'Two', child: 'zip' },
        ],
      };
      const { find } = await show(surface([...column(tabs, send('/')), zip, face], { zip: '12' }));
      const input = await find('input');
      (await find('.Button button')).click();
      await until(() => input.matches(':focus'));
    });
  });

  it('draws 5,000 choices outside any form, since filling a form takes quadratic time', async () => {
    const options = Array.from({ length: 5000 }, (_, n) => ({ label: `Option ${n}`, value: `${n}` }));
    const { all, submit, sentValue } = await showForm(field('n', { component: 'ChoicePicker', options }), {
      n: ['0'],
    });
    const radios = all('[type=radio]');
    expect(radios.filter(({ form }) => form === null)).to.have.length(5000);
    radios[4999].click();
    submit.click();
    expect(await sentValue()).to.eql(['4999']);
  });
});

describe('an A2UI slider', () => {
  const slider = (range: object) => ({ id: 'n', component: 'Slider', value: { path: '/n' }, ...range });
  const cases = [
    { range: { max: 5 }, values: [2, 3, 4] },
    { range: { max: 5 }, values: [2.5, 3, 3.5] },
    { range: { max: 2.5 }, values: [1.5, 2, 2.5] },
    { range: { min: 0.1, max: 0.4 }, values: [0.1, 0.103, 0.106] },
  ];
  for (const { range, values } of cases) {
    it(`steps through ${values.join(', ')}`, async () => {
      const { find } = await show(surface(column(slider(range)), { n: values[0] }));
      const input = await find('input');
      input.focus();
      for (const value of values) {
        expect(input.valueAsNumber).to.equal(value);
        await sendKeys({ press: 'ArrowRight' });
      }
    });
  }
});

describe('what is typed into an A2UI field', () => {
  it('does not reach the page’s single-key shortcuts', async () => {
    const { find } = await show(surface(column(field('name'))));
    const heard: string[] = [];
    const listening = new AbortController();
    document.addEventListener('keydown', ({ key }) => heard.push(key), { signal: listening.signal });
    await type(await find('input'), 'a/');
    await sendKeys({ press: 'Escape' });
    listening.abort();
    expect(heard).to.eql(['Escape']);
  });

  it('is not stored if it is a password, even once the agent has replaced that field', async () => {
    const threadStore = new MemoryStore();
    const firstStep = surface([...column(field('pin', { variant: 'obscured' }), send('/pin')), face]);
    const components = column(field('name'), send('/name'));
    const secondStep = activity({ a2ui_operations: [operation('updateComponents', { components })] });
    const { chat, find, all } = mountChat([[firstStep], [secondStep], 'Done'], { a2ui: true, threadStore });
    await chat.send('Sign me in');
    await type(await find('[type=password]'), 'hunter2');
    all('button')[0].click();
    await type(await find('[type=text]'), 'Grace');
    await chat.send('Go on');
    await chat.renameThread(chat.threadId, 'Saved');
    const stored = JSON.stringify(await threadStore.load(chat.threadId));
    expect(stored).to.include('Grace').and.not.include('hunter2');
  });
});
