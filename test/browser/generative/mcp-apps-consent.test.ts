import { expect } from 'chai';
import { activity, start } from './mcp-apps-support.js';
import { catchWindows, clickInside, until } from './support.js';

describe('what an MCP App may do only with consent', () => {
  it('lets an app send three messages unasked, and more once a person uses it', async () => {
    const { chat, find, logs } =
      start(`const say = (text) => ask('ui/message', { role: 'user', content: [{ type: 'text', text }] });
      let sent = 0; while (!(await say('Loop')).code) sent++;
      onclick = () => say('Clicked'); log(sent);`);
    expect(await logs(1)).to.eql([3]);
    await until(() => chat.status === 'idle');
    const frame = await find('iframe');
    frame.scrollIntoView();
    await clickInside(frame);
    await until(() => chat.messages.some(({ content }) => content === 'Clicked'));
  });

  it('stops apps that each make the agent open another', async () => {
    const { all, logs } = start(
      `const { code } = await ask('ui/message', { content: [{ type: 'text', text: 'More' }] }); if (code) log('refused')`,
      { reply: () => [activity] },
    );
    await logs(1);
    expect(all('iframe')).to.have.length(4);
  });

  it('opens safe links, and only for a person', async () => {
    const opened = catchWindows();
    const url = `${location.origin}/page`;
    const { find, logs } = start(`const visit = (url) => ask('ui/open-link', { url });
      onclick = async () => log([await visit('javascript:alert(1)'), await visit('${url}')]); log(await visit('${url}'));`);
    await logs(1);
    await clickInside(await find('iframe'));
    expect(await logs(2)).to.eql([{ isError: true }, [{ isError: true }, {}]]);
    expect(opened).to.eql([[url, '_blank', 'noopener,noreferrer']]);
  });

  it('lets the page veto a message, and tells the app', async () => {
    const { chat, logs } =
      start(`const say = (text) => ask('ui/message', { role: 'user', content: [{ type: 'text', text }] });
      log([await say('Vetoed'), await say('Allowed')]);`);
    const submitted: string[] = [];
    chat.addEventListener('copilot-submit', (event) => {
      submitted.push(event.detail.text);
      if (event.detail.text === 'Vetoed') event.preventDefault();
    });
    expect(await logs(1)).to.eql([[{ isError: true }, {}]]);
    await until(() => chat.messages.at(-1)!.content === 'Noted');
    expect(submitted).to.eql(['Vetoed', 'Allowed']);
    expect(JSON.stringify(chat.messages)).not.to.include('Vetoed');
  });

  it('refuses full screen to an app that nobody has used', async () => {
    const { all, logs } = start(`log(await ask('ui/request-display-mode', { mode: 'fullscreen' }))`);
    expect(await logs(1)).to.eql([{ mode: 'inline' }]);
    expect(all('.fullscreen')).to.have.length(0);
  });

  it('ends full screen when the page hides the chat', async () => {
    const { chat, find, logs } =
      start(`onclick = () => ask('ui/request-display-mode', { mode: 'fullscreen' });
      hear = ({ params }) => params.displayMode && log(params.displayMode);
      log('started');`);
    await logs(1);
    await clickInside(await find('iframe'));
    await logs(2);
    chat.style.display = 'none';
    expect(await logs(3)).to.eql(['started', 'fullscreen', 'inline']);
  });

  it('asks about one download at a time, and refuses one that names no file', async () => {
    const { logs, texts } =
      start(`const offer = (uri) => ask('ui/download-file', { contents: [{ type: 'resource', resource: { uri, text: 'x' } }] });
      offer('file:///tmp/a%20b\\u202Efdp.exe?x');
      log([await offer('file:///second.txt'), (await ask('ui/download-file', { contents: [] })).message]);`);
    expect(await logs(1)).to.eql([[{ isError: true }, 'A download must have from 1 to 20 files.']]);
    expect(texts('.download li')).to.eql(['a bfdp.exe']);
  });
});
