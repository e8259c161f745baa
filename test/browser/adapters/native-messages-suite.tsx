import { sendKeys } from '@web/test-runner-commands';
import { expect } from 'chai';
import { AccessibilityInfo, Text } from 'react-native';
import {
  useConfigureSuggestions,
  useFrontendTool,
  useMessageRenderer,
  useThreads,
  useTrigger,
} from '../../../src/adapters/react-native/index.js';
import { ScriptedAgent } from '../../../src/testing/index.js';
import { mountChat } from './native-chat-support.js';
import { afterTest, settle, until } from './support.js';

const contentsOf = (request) => request.messages.map(({ content }) => content);

describe('the native chat: messages', () => {
  it('sends a message as text, streams the reply, and tells screen readers', async () => {
    const spoken: string[] = [];
    const { announceForAccessibility } = AccessibilityInfo;
    AccessibilityInfo.announceForAccessibility = (text) => void spoken.push(text);
    afterTest(() => Object.assign(AccessibilityInfo, { announceForAccessibility }));

    const chat = await mountChat([
      [{ reasoning: 'They greet me.' }, { text: ['Hello', { pause: true }, ' there.'] }],
    ]);
    await chat.reads('How can I help?');
    expect(chat.control('Send').ariaDisabled).to.equal('true');
    await chat.send('  **Hi** ');
    await chat.reads('Hello');
    expect(chat.all('article', 'You')[0].innerText).to.equal('**Hi**');
    expect(chat.field('Message').value).to.equal('');
    expect(chat.control('Regenerate')).to.equal(undefined);
    chat.agent.resume();
    await until(() => chat.control('Regenerate'));
    expect(chat.shows('They greet me.')).to.equal(false);
    await chat.press('Reasoning');
    await chat.reads('They greet me.');
    expect(spoken).to.eql(['The assistant is replying.', 'The reply is finished.']);
    expect(customElements.get('copilot-chat')).to.equal(undefined);
  });

  it('queues a message behind a run, and Stop gives it back', async () => {
    const chat = await mountChat([[{ text: ['Half', { pause: true }] }]]);
    await chat.send('One');
    await chat.reads('Half');
    await chat.send('Two');
    await chat.reads('Two\nQueued');
    await chat.press('Stop');
    await chat.reads('This reply was interrupted.');
    await until(() => chat.field('Message').value === 'Two');
    expect(chat.agent.requests).to.have.length(1);
  });

  it('asks again with one tap after a Stop before the first word', async () => {
    const chat = await mountChat([[{ pause: true }], 'Here now.']);
    await chat.send('Hi');
    await until(() => chat.agent.requests.length);
    await chat.press('Stop');
    await chat.press('Retry');
    await chat.reads('Here now.');
  });

  it('shows a failed run once, reports it, and retries it', async () => {
    const errors: string[] = [];
    const chat = await mountChat([[{ error: 'Out of credit' }], 'Back.'], {
      chat: { onError: ({ code }) => errors.push(code) },
    });
    await chat.send('Hi');
    await chat.reads('Out of credit');
    expect(chat.all('[role=alert]')).to.have.length(1);
    await chat.press('Retry');
    await chat.reads('Back.');
    expect(chat.all('[role=alert]')).to.have.length(0);
    expect(errors).to.eql(['run-failed']);
  });

  it('says that it is reconnecting until it has rejoined a stream that broke', async () => {
    const scripted = new ScriptedAgent([['Half', { disconnect: true }]]);
    const agent = {
      run: (input, options) => scripted.run(input, options),
      rejoin: (input, options) => new ScriptedAgent([['Half', { pause: true }]]).run(input, options),
    };
    const chat = await mountChat([], { provider: { agent } });
    await chat.send('Hi');
    await chat.reads('Reconnecting…');
    await until(() => !chat.shows('Reconnecting…'));
    await chat.press('Stop');
    await until(() => chat.control('Retry'));
  });

  it('shows the steps of a run, and continues after the cap on follow-ups', async () => {
    const steps = [
      { type: 'STEP_STARTED', stepName: 'Planning' },
      { pause: true },
      { type: 'STEP_FINISHED', stepName: 'Planning' },
      { tool: 'now' },
    ];
    const chat = await mountChat([steps, [{ tool: 'now' }], 'It is noon.'], {
      chat: { showSteps: true },
      provider: { maxFollowUps: 1 },
      useHooks: () => useFrontendTool({ name: 'now', handler: () => '12:00' }),
    });
    await chat.send('Hi');
    await chat.reads('Planning');
    chat.agent.resume();
    await chat.reads('The assistant has paused.');
    await chat.press('Continue');
    await chat.reads('It is noon.');
  });

  it('edits, regenerates, switches and deletes branches', async () => {
    const chat = await mountChat(['Paris.', 'Rome.', 'Roma.']);
    await chat.send('France?');
    await chat.reads('Paris.');
    await chat.press('Edit message');
    await chat.type('Edit message', 'Italy?');
    await chat.press('Save and resend');
    await chat.reads('Rome.');
    expect(contentsOf(chat.agent.requests[1])).to.eql(['Italy?']);
    await chat.press('Regenerate');
    await chat.reads('Roma.');
    await until(() => chat.all('[aria-label="Version 2 of 2"]').length === 2);
    await chat.press('Previous version');
    await chat.reads('Rome.');
    await chat.press('Delete this version');
    await chat.press('Delete');
    await chat.reads('Roma.');
    await chat.press('Previous version');
    await chat.reads('Paris.');
    expect(chat.agent.requests).to.have.length(3);
  });

  it('offers Regenerate on a version that failed before it said anything', async () => {
    const chat = await mountChat(['Paris.', [{ error: 'Down' }], 'Paris, again.']);
    await chat.send('France?');
    await chat.reads('Paris.');
    await chat.press('Regenerate');
    await chat.press('Previous version');
    await chat.reads('Paris.');
    await chat.press('Next version');
    await until(() => chat.all('[aria-label="Version 2 of 2"]').length === 1);
    await chat.press('Regenerate');
    await chat.reads('Paris, again.');
  });

  it("calls the host's veto, clipboard and feedback, and says why the clipboard failed", async () => {
    const calls: unknown[] = [];
    const onSubmit = ({ text }) => text !== 'Secret';
    const onFeedback = (feedback) => calls.push(feedback);
    const chat = await mountChat([[{ text: '*Yes*', id: 'm1' }]], {
      chat: { onSubmit, onFeedback, feedback: true },
    });
    await chat.send('Secret');
    expect(chat.field('Message').value).to.equal('Secret');
    await chat.send('Hi');
    await chat.press('Good reply');
    await until(() => chat.control('Good reply').ariaChecked === 'true');
    expect(chat.control('Copy message')).to.equal(undefined);
    chat.render({ onCopy: (text) => calls.push(text) });
    await chat.press('Copy message');
    await until(() => chat.control('Copied'));
    chat.render({ onCopy: () => Promise.reject(new Error('No clipboard')) });
    await chat.press('Copy message');
    await chat.reads('No clipboard');
    await chat.press('Dismiss');
    expect(chat.shows('No clipboard')).to.equal(false);
    expect(calls).to.eql([{ messageId: 'm1', value: 'up' }, '*Yes*']);
    expect(contentsOf(chat.agent.requests[0])).to.eql(['Hi']);
  });

  it("uploads a picker's file, retries it, and sends its URL", async () => {
    const picked = { uri: 'file:///cache/plan.pdf', name: 'plan.pdf', type: 'application/pdf' };
    const uploaded: unknown[] = [];
    async function upload(file) {
      if (uploaded.push(file) === 1) throw new Error('Offline');
      return { url: 'https://files.example/plan.pdf' };
    }
    const chat = await mountChat(['Read.'], {
      provider: { upload },
      chat: { onPickFiles: async () => [picked] },
    });
    await chat.press('Attach files');
    await chat.press('Upload plan.pdf again');
    await chat.reads('plan.pdf · files.example');
    await chat.press('Send');
    await chat.reads('Read.');
    expect(uploaded).to.eql([picked, picked]);
    expect(chat.agent.requests[0].messages[0].content[0].source.value).to.equal(
      'https://files.example/plan.pdf',
    );
    expect(chat.all('article', 'You')[0].innerText).to.contain('plan.pdf');
  });

  it('has suggestions, triggers and message renderers', async () => {
    function useHooks() {
      useConfigureSuggestions({ suggestions: [{ title: 'Weather', message: 'Is it warm?' }] });
      useTrigger({ character: '@', search: (query) => [{ label: `Ada (${query})`, insert: '@ada ' }] });
      useMessageRenderer({
        position: 'after',
        role: 'assistant',
        render: ({ text }) => <Text>{text.length} letters</Text>,
      });
    }
    const chat = await mountChat(['Warm.'], { useHooks });
    await chat.press('Weather');
    await chat.reads('Warm.\n5 letters');
    expect(contentsOf(chat.agent.requests[0])).to.eql(['Is it warm?']);
    await chat.type('Message', 'Tell @a');
    await chat.press('Ada (a)');
    await until(() => chat.field('Message').value === 'Tell @ada ');
    expect(chat.all('[role=menu]')).to.have.length(0);
  });

  it("leaves the caret behind a trigger's item in the middle of the text", async () => {
    const useHooks = () => useTrigger({ character: '@', search: () => [{ label: 'Ada', insert: '@Ada' }] });
    const { field, press } = await mountChat([], { useHooks });
    const input = field('Message');
    input.focus();
    await sendKeys({ type: 'Ask !' });
    await sendKeys({ press: 'ArrowLeft' });
    await sendKeys({ type: ' ' });
    await sendKeys({ press: 'ArrowLeft' });
    await sendKeys({ type: '@' });
    await press('Ada');
    await sendKeys({ type: ', ok' });
    expect(input.value).to.equal('Ask @Ada, ok !');
  });

  it('takes labels, a locale, a colour scheme and a theme', async () => {
    const chat = await mountChat([], {
      chat: { locale: 'de', labels: { empty: 'Moin' }, colorScheme: 'light' },
    });
    const background = () => getComputedStyle(chat.screen.firstElementChild!).backgroundColor;
    await until(() => chat.control('Senden'));
    await chat.reads('Moin');
    expect(background()).to.equal('rgb(255, 255, 255)');
    chat.render({ colorScheme: 'dark' });
    expect(background()).to.equal('rgb(23, 24, 28)');
    chat.render({ theme: { background: '#010203' } });
    expect(background()).to.equal('rgb(1, 2, 3)');
  });

  it("keeps threads in the host's store, with an open approval and what was typed into it", async () => {
    const stored = new Map();
    const threadStore = {
      list: async () => ({ threads: [...stored].map(([id, { title }]) => ({ id, title, updatedAt: 1 })) }),
      load: async (id) => structuredClone(stored.get(id)),
      async save(id, { revision, title, records }) {
        if ((stored.get(id)?.revision ?? 0) !== revision - 1) return false;
        const kept = Object.entries({ ...stored.get(id)?.records, ...records }).filter(
          ([, value]) => value !== null,
        );
        stored.set(id, { revision, title, records: Object.fromEntries(kept) });
        return true;
      },
      delete: async (id) => void stored.delete(id),
    };
    const responseSchema = { type: 'object', properties: { city: { type: 'string' } } };
    const first = await mountChat([[{ interrupt: { message: 'Where to?', responseSchema } }]], {
      provider: { threadStore },
    });
    await first.send('Book a trip');
    await first.type('City', 'Oslo');
    await until(() => JSON.stringify([...stored]).includes('Oslo'));
    first.unmount();

    let list;
    const second = await mountChat(['Booked.'], {
      provider: { threadStore },
      useHooks: () => void (list = useThreads()),
    });
    await until(() => list.threads.length);
    list.open(list.threads[0].id);
    await until(() => second.field('City').value === 'Oslo');
    await second.press('Submit');
    await second.reads('Booked.');
    expect(second.agent.requests[0].resume[0].payload).to.eql({ city: 'Oslo' });
    list.create();
    await second.reads('How can I help?');
    await settle();
    expect(second.all('article')).to.have.length(0);
  });

  it('says when the store does not save', async () => {
    const threadStore = {
      list: async () => ({ threads: [] }),
      load: async () => undefined,
      save: () => Promise.reject(new Error('Full')),
      delete: async () => {},
    };
    const chat = await mountChat(['Hello.'], { provider: { threadStore } });
    await chat.send('Hi');
    await chat.reads('This conversation is not being saved.');
  });
});
