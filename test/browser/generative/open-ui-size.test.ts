import { expect } from 'chai';
import { call, generate, LOG, run } from './open-ui-support.js';
import { until } from './support.js';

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
});
