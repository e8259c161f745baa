import { basicCatalog, Catalog, TextApi } from '@a2ui/web_core/v0_9';
import { A2uiLitElement } from '@a2ui/web_core/v0_9/universal';
import { expect } from 'chai';
import { html } from 'lit';
import { readRecording } from '../../../src/testing/index.js';
import { button, column, face, show, submit, surface, text } from './a2ui-support.js';
import { catchWindows, mountChat, until } from './support.js';

describe('A2UI', () => {
  it('draws a recorded surface with no card for its call, and styles nothing of the page', async () => {
    const recording = await (await fetch('/test/fixtures/recordings/a2ui-1.sse')).text();
    const { chat, all, texts } = mountChat(readRecording(recording), { a2ui: true });
    await chat.send('Show a form');
    await until(() => all('input')[0]?.value === 'Ada');
    expect(texts('[role=heading]')).to.eql(['Sign up']);
    expect(texts('.note')).to.eql([]);
    expect(chat.textContent + chat.shadowRoot!.textContent).not.to.include('render_a2ui');
    expect(document.adoptedStyleSheets).to.have.length(0);
  });

  it('is off until it is asked for', async () => {
    const { chat, agent } = mountChat(['One', 'Two', 'Three'], {});
    await chat.send('1');
    chat.a2ui = true;
    await chat.send('2');
    chat.a2ui = false;
    await chat.send('3');
    expect(agent.requests.map(({ context }) => context.length)).to.eql([0, 2, 0]);
    expect(agent.requests.map(({ forwardedProps }) => forwardedProps.a2uiCatalogAvailable)).to.eql([
      undefined,
      true,
      undefined,
    ]);
    expect(Object.keys(JSON.parse(agent.requests[1].context[0].value).components)).to.have.length(18);
  });

  it('leaves TeX in its text alone if the chat has math="off"', async () => {
    const { texts } = await show(surface(column(text('a', 'Set $A$ first'))), { math: 'off' });
    await until(() => texts('.Text').length > 0);
    expect(texts('.Text .math')).to.eql([]);
    expect(texts('.Text')).to.eql(['Set $A$ first']);
  });

  it('keeps the quoted words of a date pattern, and labels that look like lists', async () => {
    const date = { call: 'formatDate', args: { value: '2030-06-15T12:00:00Z', format: "'Late in' yyyy" } };
    const { texts } = await show(surface(column(text('a', date), text('b', '1.'), text('c', ' - Qty: '))));
    await until(() => texts('.Text').length > 0);
    expect(texts('.Text')).to.eql(['Late in 2030', '1.', '- Qty:']);
  });

  it('draws the emphasis in a heading, and makes no list of a numbered one', async () => {
    const headings = ['## **Total** due', '1. *Pay* `now`', '2. Ship'].map((words, index) => ({
      ...text(`heading${index}`, words),
      variant: 'h2',
    }));
    const { texts, find } = await show(surface(column(...headings)));
    await find('[role=heading]');
    expect(texts('[role=heading]')).to.eql(['Total due', '1. Pay now', '2. Ship']);
    expect(texts('[role=heading] :is(strong, em, code, li)')).to.eql(['Total', 'Pay', 'now']);
  });

  it('follows a change of the chat’s labels and media-origins', async () => {
    const url = `${location.origin}/test/fixtures/recordings/info.json`;
    const image = { id: 'image', component: 'Image', url };
    const { chat, all, texts, find } = await show(surface(column(image, text('t', `![](${url})`))));
    await find('button');
    chat.labels = { uiLoadMedia: 'Show', loadImage: 'Show' };
    await until(() => texts('button').join() === 'Show,Show');
    chat.mediaOrigins = 'self';
    await until(() => all('button').length === 0);
  });

  describe('trust', () => {
    const url = `${location.origin}/test/fixtures/recordings/info.json`;
    const media = surface(
      column(
        ...['Image', 'Video', 'AudioPlayer'].map((id) => ({ id, component: id, url })),
        text('t', `![x](${url})`),
      ),
    );

    for (const [name, a2ui] of [
      ['the basic catalog', true],
      ['a catalog made from the official one', { catalog: basicCatalog }],
    ] as const) {
      it(`loads media only on a click, with ${name}`, async () => {
        const { all, find, texts } = await show(media, { a2ui });
        await until(() => all('button').length === 4);
        expect(all('[src]')).to.have.length(0);
        expect(texts('button').every((text) => text.includes(location.host))).to.equal(true);
        all('button')[0].click();
        expect((await find('img')).src).to.equal(url);
        expect(all('[src]')).to.have.length(1);
      });
    }

    it('loads media from media-origins', async () => {
      const { all } = await show(media, { mediaOrigins: 'self' });
      await until(() => all('[src]').length === 4);
    });

    it('opens only safe links, and only on a click', async () => {
      const opened = catchWindows();
      const openUrl = (url: string) => ({ call: 'openUrl', args: { url } });
      const { all } = await show(
        surface([
          ...column(
            text('bound', openUrl(`${location.origin}/bound`)),
            button({ functionCall: openUrl('javascript:alert(1)') }, { id: 'script' }),
            button({ functionCall: openUrl(url) }),
          ),
          face,
        ]),
      );
      await until(() => all('button').length === 2);
      for (const each of all('button')) each.click();
      await until(() => opened.length);
      expect(opened).to.eql([[url, '_blank', 'noopener,noreferrer']]);
    });

    it('draws Markdown, and keeps HTML as text', async () => {
      const { all, find, texts } = await show(
        surface([text('root', '**Bold** <img src=x> [a](javascript:alert(1))')]),
      );
      await find('.Text strong');
      expect(texts('.Text')[0]).to.include('<img src=x>');
      expect(all('img, a[href]')).to.have.length(0);
    });

    it('draws icons as shapes, even ones that the catalog lacks', async () => {
      const names = ['home', 'arrow_back', 'arrowBack', 'madeUp', { svgPath: 'M0 0h9v9z' }];
      const { all, texts } = await show(
        surface(column(...names.map((name, id) => ({ id: `i${id}`, component: 'Icon', name })))),
      );
      await until(() => all('path').length === 5);
      expect(new Set(all('path').map((path) => path.getAttribute('d'))).size).to.equal(4);
      expect(texts('.surface, .note')).to.eql([]);
    });
  });

  describe('the host’s options', () => {
    class Badge extends A2uiLitElement<typeof TextApi> {
      override render() {
        return html`Badge: ${this.controller.props.text}`;
      }
    }
    const catalog = new Catalog('shop', '0.9', [
      { name: 'Badge', schema: TextApi.schema, tagName: 'shop-badge', element: Badge },
    ]);

    it('draws the host’s components beside the basic ones, and tells the agent', async () => {
      const { agent, find } = await show(
        surface(column({ id: 'b', component: 'Badge', text: { path: '/n' } } as any), { n: 'New' }),
        { a2ui: { catalog } },
      );
      const badge = await find('shop-badge');
      await until(() => badge.shadowRoot!.textContent.includes('Badge: New'));
      const told = JSON.parse(agent.requests[0].context[0].value);
      expect(told.catalogId).to.equal('shop');
      expect(told.components).to.include.keys('Badge', 'Column');
    });

    it('follows the chat’s tokens, and takes a new theme without drawing again', async () => {
      const { chat, find } = await show(surface([...column(button(submit, { variant: 'primary' })), face]));
      const go = await find('button');
      chat.style.setProperty('--copilot-accent', 'rgb(1, 2, 3)');
      expect(getComputedStyle(go).backgroundColor).to.equal('rgb(1, 2, 3)');
      chat.a2ui = { theme: { primaryColor: 'rgb(4, 5, 6)' } };
      await until(() => getComputedStyle(go).backgroundColor === 'rgb(4, 5, 6)');
      expect(await find('button')).to.equal(go);
    });
  });
});
