import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import type { Page } from 'playwright-core';
import { press, reaches, shows, startGallery } from '../support/gallery.js';

const description = (...acts: object[]) =>
  `export default ${JSON.stringify({ title: 'Draft', about: '', acts, endsWith: [] })};`;

const script = (body: string) => `
  import { ScriptedAgent } from 'copilot-chat-element/testing';
  export default function setUp(chat) { ${body} }`;

const withButtons = script(`
  chat.agent = new ScriptedAgent([[{ tool: 'ask' }], ({ messages }) => 'Heard: ' + messages.at(-1).content]);
  chat.registerHumanInTheLoop({
    name: 'ask',
    description: '',
    render({ respond }) {
      const card = document.createElement('div');
      card.innerHTML = '<button>Details</button><button>Approve all</button><button>Approve</button>';
      card.onclick = ({ target }) => target.textContent !== 'Details' && respond(target.textContent);
      return card;
    },
  });`);

const send = { send: 'Go' };
const { open } = await startGallery({
  'drafts/buttons.ts': withButtons,
  'drafts/buttons.story.ts': description(send, { click: 'Details' }, { click: 'Approve' }),
  'drafts/wrong-button.ts': withButtons,
  'drafts/wrong-button.story.ts': description(send, { click: 'Approv' }),
  'drafts/wrong-event.ts': withButtons,
  'drafts/wrong-event.story.ts': description(send, { click: 'Stop', after: 'STATE_DELTA' }),
  'drafts/misspelt.ts': withButtons,
  'drafts/misspelled.story.ts': description(send),
  'drafts/throws.ts': script(`throw new Error('No such table');`),
  'drafts/throws.story.ts': description(send),
  'drafts/no-acts.ts': script(`chat.messages = [{ id: 'm', role: 'assistant', content: 'Already here' }];`),
  'drafts/no-acts.story.ts': description(),
  'drafts/long.ts': script(`chat.agent = new ScriptedAgent([' word'.repeat(900)]);`),
  'drafts/long.story.ts': description(send),
});

const failure = (page: Page) => page.locator('.playback[data-state=failed] [role=alert]').innerText();

describe('a new story', () => {
  it('may press a button that starts no run, and presses the button with exactly its label', async (t) => {
    const { page, isClean } = await open(t, '#/buttons?at=999');
    await reaches(page, 'ended');
    await shows(page, 'Heard: Approve');
    assert.equal(await page.frameLocator('iframe').getByText('Heard: Approve all').count(), 0);
    isClean();
  });

  it('may have no acts', async (t) => {
    const { page } = await open(t, '#/no-acts');
    await reaches(page, 'ended');
    await shows(page, 'Already here');
  });

  const mistakes = {
    'wrong-button': /the button “Approv”, which did not appear.*“Approve all”, “Approve”/,
    'wrong-event': /“Press Stop” is to follow STATE_DELTA/,
    misspelled: /needs a file drafts\/misspelled\.ts/,
    throws: /No such table/,
  };
  for (const [id, message] of Object.entries(mistakes)) {
    it(`has its mistake named: ${id}`, async (t) => {
      const { page } = await open(t, `#/${id}`);
      assert.match(await failure(page), message);
    });
  }

  it('can show every row of a long log', async (t) => {
    const { page } = await open(t, '#/long?at=999');
    await reaches(page, 'ended');
    await press(page, 'Log');
    await page.getByRole('button', { name: /Show 4\d\d earlier entries/ }).click();
    await page.locator('.log .wire', { hasText: 'RUN_STARTED' }).waitFor();
    assert.equal(await page.locator('.log .wire').count(), 904);
  });
});
