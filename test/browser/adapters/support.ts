/** Waits until `check` gives something truthy without throwing, and returns that. */
export async function until<T>(check: () => T): Promise<NonNullable<T>> {
  for (const deadline = Date.now() + 20_000; ; await new Promise((next) => setTimeout(next, 5))) {
    let failure: unknown = new Error(`Never came true: ${check}`);
    try {
      const value = check();
      if (value) return value;
    } catch (error) {
      failure = error;
    }
    if (Date.now() > deadline) throw failure;
  }
}

/** Lets the frameworks flush and the chat draw, before a test asserts that something has not happened. */
export async function settle() {
  for (let i = 0; i < 4; i++) await new Promise(requestAnimationFrame);
}

export const $ = <E extends Element = HTMLElement>(selector: string) => document.querySelector<E>(selector)!;
export const texts = (selector: string) =>
  [...document.querySelectorAll(selector)].map((each) => each.textContent);
export const shows = (selector: string, ...expected: string[]) =>
  until(() => {
    if (texts(selector).join('|') === expected.join('|')) return true;
    throw new Error(`${selector} shows ${JSON.stringify(texts(selector))}, not ${JSON.stringify(expected)}`);
  });

/** The text of a node and of every open shadow root in it. */
export const deepText = (node: Node): string =>
  node instanceof Text
    ? node.data
    : [...((node as Element).shadowRoot?.childNodes ?? []), ...node.childNodes].map(deepText).join('');

export const resultsOf = (request) =>
  request.messages.filter(({ role }) => role === 'tool').map(({ content }) => content);
export const toolsOf = (request) => request.tools.map(({ name }) => name);

const cleanups: (() => unknown)[] = [];
export const afterTest = (cleanup: () => unknown) => void cleanups.push(cleanup);

export function container() {
  const element = document.body.appendChild(document.createElement('div'));
  afterTest(() => element.remove());
  return element;
}

/** What the running test has written to the console, and the chats' errors and warnings. */
export const seen = { logs: [] as string[], errors: [] as string[], warnings: [] as string[] };
let noiseExpected = false;

/** Without it, a warning or an error on the console fails the test. React 18 also throws what it has caught. */
export function expectNoise() {
  noiseExpected = true;
  const { onerror } = window;
  window.onerror = () => true;
  afterTest(() => (window.onerror = onerror));
}

document.addEventListener('copilot-error', (event) => seen.errors.push(event.detail.code));
document.addEventListener('copilot-warning', (event) => seen.warnings.push(event.detail.code));

beforeEach(() => {
  noiseExpected = false;
  Object.assign(seen, { logs: [], errors: [], warnings: [] });
  const { warn, error } = console;
  console.warn = console.error = (...args) => void seen.logs.push(args.join(' '));
  afterTest(() => Object.assign(console, { warn, error }));
});

afterEach(async () => {
  for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
  const noise = seen.logs.filter((line) => !line.includes('lit.dev/msg'));
  if (!noiseExpected && noise.length) throw new Error(`Unexpected console output: ${noise.join('\n')}`);
});
