import { sendKeys, sendMouse } from '@web/test-runner-commands';
import { expect } from 'chai';
import type { CopilotChat, TriggerConfig, TriggerItem } from '../../../src/index.js';
import { all, focused, mountChat, nextFrame, part, record, textOf, texts, type, until } from './harness.js';

const PEOPLE = ['Ada', 'Alan', 'Grace'];
const findPeople = (query: string): TriggerItem[] =>
  PEOPLE.filter((name) => name.toLowerCase().startsWith(query)).map((name) => ({
    label: name,
    insert: `@${name} `,
  }));

async function withTrigger(
  search: TriggerConfig['search'] = findPeople,
  properties: Partial<CopilotChat> = {},
) {
  const { chat } = mountChat(['Hello'], properties);
  const remove = chat.registerTrigger({ character: '@', search });
  const combobox = await until(() => all(chat, '[role=combobox]').find((box) => box.checkVisibility()));
  return { chat, remove, combobox, input: part(chat, 'input'), submits: record(chat, 'copilot-submit') };
}

const offers = (chat: CopilotChat, ...labels: string[]) =>
  until(() => texts(chat, 'trigger-item').join() === labels.join(), `the items "${labels}"`);

async function pressKeys(...keys: string[]) {
  for (const key of keys) await sendKeys({ press: key });
}

describe('a trigger', () => {
  it('opens only when its character starts a word, and searches for what follows', async () => {
    const queries: string[] = [];
    const { chat } = await withTrigger((query) => {
      queries.push(query);
      return findPeople(query);
    });
    await type(chat, 'me@a @');
    await offers(chat, ...PEOPLE);
    await type(chat, 'a');
    await offers(chat, 'Ada', 'Alan');
    await type(chat, ' ');
    await offers(chat);
    expect(queries).to.deep.equal(['', 'a']);
  });

  it('is a combobox whose arrows wrap around, and whose Enter chooses without sending', async () => {
    const { chat, combobox, input, submits } = await withTrigger();
    const related = (name: string) => chat.shadowRoot!.getElementById(input.getAttribute(name)) ?? undefined;
    expect(combobox.ariaExpanded).to.equal('false');
    await type(chat, 'Ask @');
    await offers(chat, ...PEOPLE);
    expect([combobox.ariaExpanded, related('aria-controls')!.role]).to.deep.equal(['true', 'listbox']);
    expect(textOf(related('aria-activedescendant'))).to.equal('Ada');
    await pressKeys('ArrowUp', 'ArrowDown', 'ArrowDown');
    expect(textOf(related('aria-activedescendant'))).to.equal('Alan');
    expect(all(chat, '[aria-selected=true]').map(textOf)).to.deep.equal(['Alan']);
    await pressKeys('Enter');
    await offers(chat);
    expect([chat.draft.text, combobox.ariaExpanded, submits.length]).to.deep.equal([
      'Ask @Alan ',
      'false',
      0,
    ]);
    expect(input.hasAttribute('aria-activedescendant')).to.equal(false);
    await pressKeys('Enter');
    expect(submits.map(({ text }) => text)).to.deep.equal(['Ask @Alan']);
  });

  it('replaces the whole word in the middle of the text, and leaves the caret behind it', async () => {
    const { chat, input } = await withTrigger(() => [{ label: 'Ada', insert: '$& @Ada' }]);
    await type(chat, 'Hi @ad there');
    await pressKeys(...Array(7).fill('ArrowLeft'));
    await offers(chat, 'Ada');
    await pressKeys('Enter');
    await nextFrame();
    expect([input.value, input.selectionStart]).to.deep.equal(['Hi $& @Ada there', 10]);
    expect(texts(chat, 'trigger-item')).to.deep.equal([]);
  });

  it('removes the word of an item without `insert`, and then calls `run`', async () => {
    const drafts: string[] = [];
    const { chat } = await withTrigger(() => [{ label: 'Run', run: () => drafts.push(chat.draft.text) }]);
    await type(chat, 'Keep @r');
    await offers(chat, 'Run');
    await pressKeys('Enter');
    expect(drafts).to.deep.equal(['Keep ']);
  });

  for (const insert of ['@Ada', undefined]) {
    it(`lets the person undo a choice that inserts ${insert ?? 'nothing'}`, async () => {
      const queries: string[] = [];
      const { chat } = await withTrigger((query) => {
        queries.push(query);
        return [{ label: 'Ada', insert }];
      });
      await type(chat, 'Ask @a');
      await offers(chat, 'Ada');
      await pressKeys('Enter');
      expect([chat.draft.text, queries]).to.deep.equal([`Ask ${insert ?? ''}`, ['', 'a']]);
      await sendKeys({ down: 'Control' });
      await pressKeys('z');
      await sendKeys({ up: 'Control' });
      expect(chat.draft.text).to.equal('Ask @a');
    });
  }

  it('chooses with the pointer, and keeps the focus in the input', async () => {
    const { chat, input } = await withTrigger();
    await type(chat, '@');
    await offers(chat, ...PEOPLE);
    const { x, y } = all(chat, '[role=option]')[2].getBoundingClientRect();
    await sendMouse({ type: 'click', position: [Math.round(x + 10), Math.round(y + 10)] });
    await sendMouse({ type: 'move', position: [0, 0] });
    expect([chat.draft.text, focused(chat) === input]).to.deep.equal(['@Grace ', true]);
  });

  it('closes on Escape without closing a popup, and then lets Enter send', async () => {
    const { chat, submits } = await withTrigger(findPeople, { layout: 'popup', open: true });
    await type(chat, '@a');
    await offers(chat, 'Ada', 'Alan');
    await pressKeys('Escape');
    await nextFrame();
    expect([texts(chat, 'trigger-item'), chat.open]).to.deep.equal([[], true]);
    await pressKeys('Enter');
    expect(submits.map(({ text }) => text)).to.deep.equal(['@a']);
  });

  it('closes when the input loses the focus, and when the trigger is removed', async () => {
    const { chat, input, remove } = await withTrigger();
    await type(chat, '@g');
    await offers(chat, 'Grace');
    input.blur();
    await offers(chat);
    input.focus();
    await offers(chat, 'Grace');
    remove();
    await offers(chat);
    expect(all(chat, '[role=combobox], [aria-autocomplete]')).to.have.length(0);
  });

  it('leaves an IME its Enter, arrows and Escape', async () => {
    const { chat, input, submits } = await withTrigger();
    await type(chat, '@a');
    await offers(chat, 'Ada', 'Alan');
    for (const key of ['ArrowDown', 'Escape', 'Enter']) {
      for (const init of [{ isComposing: true }, { keyCode: 229 }]) {
        const event = new KeyboardEvent('keydown', { key, cancelable: true, ...init });
        expect(input.dispatchEvent(event), key).to.equal(true);
      }
    }
    await nextFrame();
    expect([texts(chat, 'active-trigger-item'), input.value, submits]).to.deep.equal([['Ada'], '@a', []]);
  });

  it('aborts a search that the next one overtakes, and ignores its late answer', async () => {
    const searches: { signal: AbortSignal; resolve(items: TriggerItem[]): void }[] = [];
    const { chat } = await withTrigger(
      (_, { signal }) => new Promise((resolve) => searches.push({ signal, resolve })),
    );
    await type(chat, '@a');
    await until(() => searches.length === 2);
    expect(searches.map(({ signal }) => signal.aborted)).to.deep.equal([true, false]);
    searches[1]!.resolve([{ label: '<b>New</b>' }]);
    searches[0]!.resolve([{ label: 'Old' }]);
    await nextFrame();
    expect(texts(chat, 'trigger-item')).to.deep.equal(['<b>New</b>']);
  });

  it('scrolls a long list to the active item', async () => {
    const { chat } = await withTrigger(() =>
      Array.from({ length: 50 }, (_, index) => ({ label: `${index}` })),
    );
    await type(chat, '@');
    const list = await until(() => part(chat, 'trigger-list'));
    await pressKeys('ArrowUp');
    const active = part(chat, 'active-trigger-item');
    expect(textOf(active)).to.equal('49');
    expect(active.getBoundingClientRect().bottom).to.be.at.most(list.getBoundingClientRect().bottom);
  });

  it('fits its list into a short chat', async () => {
    const { chat } = await withTrigger(() => Array(50).fill({ label: 'Ada' }));
    chat.style.cssText += 'height: 280px; margin-top: 200px';
    await type(chat, '@');
    const list = await until(() => part(chat, 'trigger-list'));
    const { top, height } = list.getBoundingClientRect();
    expect(top).to.be.at.least(chat.getBoundingClientRect().top);
    expect(height).to.be.above(60);
  });

  const failures: Record<string, [search: () => any, message: RegExp]> = {
    rejects: [() => Promise.reject(new Error('Offline')), /search for "@" failed: Offline/],
    'gives something else than items': [() => ['Ada'], /must give an array of/],
  };
  for (const [name, [search, message]] of Object.entries(failures)) {
    it(`reports a search that ${name}, and keeps the text`, async () => {
      const { chat } = await withTrigger(search);
      const errors = record(chat, 'copilot-error');
      await type(chat, 'Hi @');
      await until(() => errors.length);
      expect([errors[0].code, chat.draft.text]).to.deep.equal(['trigger-failed', 'Hi @']);
      expect(errors[0].message).to.match(message);
    });
  }

  it('reports a `run` that fails', async () => {
    const { chat } = await withTrigger(() => [
      { label: 'Export', run: () => Promise.reject(new Error('Full')) },
    ]);
    const errors = record(chat, 'copilot-error');
    await type(chat, '@');
    await offers(chat, 'Export');
    await pressKeys('Enter');
    await until(() => errors.length);
    expect([errors[0].code, errors[0].message]).to.deep.equal(['trigger-failed', '"Export" failed: Full']);
  });

  it('refuses a character that is not exactly one', () => {
    const { chat } = mountChat();
    for (const character of ['', ' ', '//']) {
      expect(() => chat.registerTrigger({ character, search: findPeople })).to.throw(
        TypeError,
        /one character/,
      );
    }
  });
});
