import { expect } from 'chai';
import type { CopilotChat } from '../../../src/index.js';
import { all, buttons, history, mountChat, part, press, stage, textOf, until } from './harness.js';

const placeholder = (chat: CopilotChat) => part(chat, 'input').placeholder;

async function translated(properties: Partial<CopilotChat>, parent?: Element) {
  const { chat } = mountChat([], properties, parent);
  await chat.updateComplete;
  return chat;
}

describe('locale', () => {
  it('fetches no translation for a chat without one', async () => {
    performance.setResourceTimingBufferSize(2000);
    performance.clearResourceTimings();
    expect(placeholder(await translated({}))).to.equal('Ask anything');
    const fetched = performance.getEntriesByType('resource').map(({ name }) => name);
    expect(fetched.filter((url) => url.includes('/locales/'))).to.eql([]);
  });

  it('has translated the chat when its update is complete, and labels still win', async () => {
    const chat = await translated({ locale: 'de', labels: { send: 'Los' } });
    expect(placeholder(chat)).to.equal('Stellen Sie eine Frage');
    expect(buttons(chat, 'Los')).to.have.length(1);
    expect(part(chat, 'panel').lang).to.equal('de');
  });

  it('falls back to the language, and then to English', async () => {
    for (const locale of ['de-AT', 'DE', 'de_CH']) {
      expect(placeholder(await translated({ locale })), locale).to.equal('Stellen Sie eine Frage');
    }
    for (const locale of ['sv', 'constructor', 'not a tag', '']) {
      expect(placeholder(await translated({ locale })), locale).to.equal('Ask anything');
    }
  });

  it('may change at any time, and keeps the messages on screen', async () => {
    const chat = await translated({ messages: history(2, () => '```\ncode\n```') });
    const reply = part(chat, 'assistant-message');
    chat.setAttribute('locale', 'de');
    await until(() => buttons(chat, 'Kopieren').length && buttons(chat, 'Neu generieren').length);
    chat.removeAttribute('locale');
    await until(() => buttons(chat, 'Copy').length);
    expect(part(chat, 'assistant-message')).to.equal(reply);
  });

  it('is inherited from a provider, unless the chat has its own', async () => {
    const provider = stage.appendChild(document.createElement('copilot-provider'));
    provider.locale = 'de';
    expect(placeholder(await translated({}, provider))).to.equal('Stellen Sie eine Frage');
    expect(placeholder(await translated({ locale: 'en' }, provider))).to.equal('Ask anything');
  });

  it('translates <copilot-markdown>', async () => {
    const markdown = stage.appendChild(document.createElement('copilot-markdown'));
    Object.assign(markdown, { locale: 'de', text: '```\ncode\n```' });
    await until(() => textOf(markdown.shadowRoot!.querySelector('button') ?? undefined) === 'Kopieren');
  });

  it('mirrors the layout for a right-to-left language, unless the chat has a direction', async () => {
    const directionOf = (chat: CopilotChat) => getComputedStyle(part(chat, 'composer')).direction;
    expect(directionOf(await translated({ locale: 'ar' }))).to.equal('rtl');
    expect(directionOf(await translated({ locale: 'ar', dir: 'ltr' }))).to.equal('ltr');
  });

  it("writes numbers in the locale's digits", async () => {
    const { chat } = mountChat(['One', 'Two'], { locale: 'fa' });
    await chat.send('Hi');
    await press(chat, 'Regenerate');
    await until(() => textOf(part(chat, 'branch-switcher')) === '۲ / ۲');
  });

  describe('errors', () => {
    async function failure(fetch: () => Promise<Response>, properties: Partial<CopilotChat>) {
      const chat = await translated({ agent: undefined, agentUrl: '/agent', fetch, ...properties });
      await chat.send('Hi');
      return textOf(await until(() => all(chat, '[role=alert]')[0]));
    }
    const refused = async () => new Response('Forbidden', { status: 403 });

    it('are translated by their code', async () => {
      const offline = () => Promise.reject(new TypeError('Failed to fetch'));
      expect(await failure(offline, { locale: 'de' })).to.equal(
        'Etwas ist schiefgelaufen Der Assistent ist nicht erreichbar. Prüfen Sie Ihre Verbindung.',
      );
      expect(await failure(refused, { locale: 'de' })).to.equal(
        'Etwas ist schiefgelaufen Der Server hat mit dem Fehler 403 geantwortet.',
      );
    });

    it('take labels, and show their own message without one', async () => {
      const labels = { error: 'エラー', errorHttp: 'サーバーエラー {status}' };
      expect(await failure(refused, { labels })).to.equal('エラー サーバーエラー 403');
      expect(await failure(refused, {})).to.include('HTTP 403 from /agent');
    });
  });
});
