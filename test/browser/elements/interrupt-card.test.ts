import { sendKeys } from '@web/test-runner-commands';
import { expect } from 'chai';
import { all, buttons, mountChat, press, textOf, texts, until } from './harness.js';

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
    field('Full name').value = 'Ada';
    field('Floor').selectedIndex = 2;
    field('view').click();
    field('Address').value = '{';
    await press(chat, 'Submit');
    await until(() => complaint() === 'Enter valid JSON.');
    field('Address').value = '{"city":"Oslo"}';
    field('Full name').value = 'A';
    await press(chat, 'Submit');
    await until(() => complaint() === 'Use at least 3 characters.');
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
