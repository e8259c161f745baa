import { expect } from 'chai';
import { call, generate, LOG, run } from './open-ui-support.js';
import { clickInside, until } from './support.js';

describe('the height of generated UI', () => {
  it('follows its content up and down, as far as a limit', async () => {
    const steps: (() => void)[] = [];
    const next = {
      name: 'next',
      description: '',
      parameters: {},
      handler: () => new Promise<void>((resolve) => steps.push(resolve)),
    };
    const { find } = run(
      `(async () => { for (const height of [400, 50, 1e6]) {
      document.querySelector('p').style.cssText = 'margin: 0; height: ' + height + 'px'; await remote.next();
    } })()`,
      next,
    );
    const frame = await find('iframe');
    for (const height of [404, 54, 1200]) {
      await until(() => frame.clientHeight === height);
      (await until(() => steps.shift()))();
    }
  });

  it('does not chase content that is sized by the frame', async () => {
    const script = `let left = 60; (function tick() { left-- ? requestAnimationFrame(tick) : log(innerHeight) })()`;
    const { logs } = generate([
      call({
        initialHeight: 200,
        html: '<div style="height: 100vh; margin: 10px"></div>',
        jsFunctions: LOG + script,
      }),
    ]);
    expect((await logs(1))[0]).to.be.within(200, 300);
  });

  const MENU = `button { display: block; width: 100px; height: 30px }
    nav { display: none; position: absolute; top: 32px; width: 100px; height: 200px }
    .open + nav, .hover:hover + nav { display: block }`;

  it('grows for a positioned menu that a script opens, and shrinks when it closes', async () => {
    const html = `<button onclick="this.classList.toggle('open')">Menu</button><nav></nav>`;
    const { find, turn } = generate([call({ css: MENU, html })]);
    await turn;
    const frame = await find('iframe');
    for (const height of [232, 34]) {
      await clickInside(frame);
      await until(() => frame.clientHeight === height);
    }
  });

  it('grows for a positioned menu that CSS alone opens', async () => {
    const { find, turn } = generate([
      call({ css: MENU, html: '<button class="hover">Menu</button><nav></nav>' }),
    ]);
    await turn;
    const frame = await find('iframe');
    await clickInside(frame);
    await until(() => frame.clientHeight === 232);
  });

  const FULL_HEIGHT = 'html, body, main { height: 100% }';

  it('fits content whose body is 100% high', async () => {
    const html = '<main><div style="height: 40px"></div></main>';
    const { find } = generate([call({ initialHeight: 400, css: FULL_HEIGHT, html })]);
    const frame = await find('iframe');
    await until(() => frame.clientHeight === 44);
  });

  it('keeps the first height for content that only fills the frame', async () => {
    const jsFunctions = `${LOG} log(document.querySelector('main').offsetHeight)`;
    const { find, logs, turn } = generate([
      call({ initialHeight: 400, css: FULL_HEIGHT, html: '<main></main>', jsFunctions }),
    ]);
    await turn;
    expect(await logs(1)).to.eql([396]);
    expect((await find('iframe')).clientHeight).to.equal(400);
  });
});
