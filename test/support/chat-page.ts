// A page with one chat, used the way a person would.
import type { Page } from 'playwright-core';

/**
 * Gives the chat one tool of each kind. It expects `html` and `z` in scope. Handlers count their runs in
 * sessionStorage, which outlives a reload.
 */
export const REGISTER_TOOLS = `
  const chat = document.querySelector('copilot-chat');
  chat.registerRenderTool({
    name: 'getWeather',
    parameters: z.object({ city: z.string() }),
    render: ({ status, parameters, result }) => html\`<p class="weather">\${status} \${parameters.city} \${result}</p>\`,
  });
  chat.registerFrontendTool({
    name: 'setTitle',
    description: 'Set the title of the page',
    parameters: z.object({ title: z.string() }),
    handler: ({ title }) => {
      sessionStorage.handled = Number(sessionStorage.handled ?? 0) + 1;
      document.title = title;
      return 'title is ' + title;
    },
  });
  chat.registerHumanInTheLoop({
    name: 'confirm',
    description: 'Ask before acting',
    parameters: z.object({ action: z.string() }),
    render: ({ parameters: { action }, respond, result }) =>
      respond
        ? html\`<button @click=\${() => respond('yes to ' + action)}>Allow \${action}</button>\`
        : html\`<p class="answer">\${result}</p>\`,
  });
`;

/** A page that loads the module script from the `dist/browser` at `base`. */
export const chatPage = (attributes: string, script = REGISTER_TOOLS, base = '/dist/browser') => `
  <!doctype html>
  <copilot-chat ${attributes} style="height: 95vh"></copilot-chat>
  <script type="module">
    import { html } from '${base}/copilot-chat.js';
    import { z } from '${base}/zod.js';
    ${script}
  </script>
`;

export async function say(page: Page, text: string) {
  const composer = page.locator('copilot-chat textarea').last();
  await composer.fill(text);
  await composer.press('Enter');
}

export const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();

/** Waits until the page shows `text`. */
export const shows = (page: Page, text: string | RegExp) => page.getByText(text).first().waitFor();

export async function reaches(page: Page, status: string) {
  await page.waitForFunction(
    (status) => document.querySelector<any>('copilot-chat').status === status,
    status,
  );
}

export const messagesOf = (page: Page): Promise<{ role: string; content?: string }[]> =>
  page.evaluate(() => document.querySelector<any>('copilot-chat').messages);

/**
 * `persist` begins a save within 150 ms of a change. Timers fire in order, so that save has begun when this one fires,
 * and the database then lists the threads only after it.
 */
export async function reloadWhenSaved(page: Page) {
  await page.evaluate(async () => {
    await new Promise((resolve) => setTimeout(resolve, 150));
    await document.querySelector<any>('copilot-chat').listThreads();
  });
  await page.reload();
}
