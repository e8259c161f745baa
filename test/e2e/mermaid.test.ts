// Runs the manual's recipe for diagrams, with the real Mermaid and the module build, under the strict policy.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, describe, it, type TestContext } from 'node:test';
import { say } from '../support/chat-page.js';
import { launchBrowser, openPage } from '../support/page.js';
import { listen, startAgent, startSite, textRun } from '../support/servers.js';

const recipe = readFileSync('docs/markdown-renderers.md', 'utf8').split('## Diagrams with Mermaid')[1]!;
const [framePage, frameScript, pageScript] = Array.from(
  recipe.matchAll(/^```\w+\n([^]*?)^```/gm),
  ([, code]) => code!,
);

/** The agent says back what it is told. */
const agent = await startAgent((input) => textRun(input, input.messages.at(-1)!.content as string));
const requestsToOtherHost: string[] = [];
const otherHost = await listen((request, response) => {
  requestsToOtherHost.push(request.url!);
  response.end();
});
const site = await startSite();
const browser = await launchBrowser();
after(() => Promise.all([browser.close(), site.close(), agent.close(), otherHost.close()]));

site.add('/diagram/index.html', framePage!);
site.add('/diagram/frame.js', frameScript!);
site.add('/diagram/mermaid.js', readFileSync('node_modules/@mermaid-js/tiny/dist/mermaid.tiny.js', 'utf8'));
site.add('/page.js', `import '/dist/browser/copilot-chat.js';\n${pageScript}`);
const STRICT = `default-src 'self'; connect-src ${agent.url}; require-trusted-types-for 'script'; trusted-types lit-html`;

async function reply(t: TestContext, text: string, policy?: string) {
  const html = `<!doctype html><copilot-chat agent-url="${agent.url}"></copilot-chat><script type="module" src="/page.js"></script>`;
  const url = site.add('/chat.html', html, policy ? { 'content-security-policy': policy } : {});
  const opened = await openPage(browser, url);
  t.after(opened.close);
  await say(opened.page, text);
  return { ...opened, frame: opened.page.frameLocator('iframe') };
}

const fence = (code: string) => `\`\`\`mermaid\n${code}\n\`\`\``;

describe('the Mermaid recipe', () => {
  it('draws a diagram beside a formula, with no violation of the strict policy', async (t) => {
    const text = `$\\pmb{x}^2$\n\n${fence('flowchart TD\n  Order --> Payment --> Delivery')}`;
    const { page, frame, errors } = await reply(t, text, STRICT);
    await frame.locator('body > svg').getByText('Delivery').waitFor();
    await page.locator('math').waitFor();
    await page.waitForFunction(() => document.querySelector('iframe')!.offsetHeight > 200);
    assert.deepEqual(errors, []);
  });

  it('lets a diagram neither load from another host nor lead to it, in a page with no policy', async (t) => {
    const diagram = [
      'flowchart TD',
      `  A["<img src='${otherHost.url}/label.png'> Picture"] --> B[Link]`,
      `  click B "${otherHost.url}/link"`,
    ];
    const { page, frame } = await reply(t, fence(diagram.join('\n')));
    await frame.locator('body > svg').getByText('Link', { exact: true }).click();
    await frame.getByText('Picture').click();
    assert.deepEqual(requestsToOtherHost, []);
    assert.equal(await page.evaluate(() => document.querySelector('iframe')!.contentDocument), null);
  });

  it('shows the text of a diagram that Mermaid cannot read', async (t) => {
    const { page } = await reply(t, fence('not a diagram'), STRICT);
    assert.equal(await page.locator('[part=code-block] pre').textContent(), 'not a diagram');
  });
});
