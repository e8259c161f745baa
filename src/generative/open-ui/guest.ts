import type { Theme } from '../sandbox/theme.js';

/** What the agent wrote. */
export interface Source {
  css: string;
  html: string;
  scripts: string[];
}

const BASE_STYLE = `
body { position: relative; box-sizing: border-box; margin: 0; padding: 2px; color: var(--chat-text);
  font: 15px/1.5 var(--chat-font); accent-color: var(--chat-accent) }
button, input, select, textarea { font: inherit }`;

// Text, not a function, so that no bundler can make it depend on a helper that the frame lacks.
const RUNTIME = `({ theme, css, scripts }) => {
  const post = (message) => parent.postMessage({ jsonrpc: '2.0', ...message }, '*');
  const root = document.documentElement;
  const style = document.head.appendChild(document.createElement('style'));
  const calls = new Map();
  let lastId = 0, draft, viewport, excess, reported;

  function measure(edited) {
    const { body } = document;
    if (!body?.firstChild) return;
    const height = Math.max(root.offsetHeight, body.offsetTop + body.scrollHeight);
    // Content sized in vh grows by as much as the frame just did. Following it would never end.
    const chasing = !edited && innerHeight !== viewport && height - innerHeight === excess;
    viewport = innerHeight;
    excess = height - innerHeight;
    if (!chasing && height !== reported) post({ method: 'ui/notifications/size-changed', params: { height } });
    reported = height;
  }

  const methods = {
    theme({ scheme, direction, font, colors }) {
      root.dir = direction;
      root.style.colorScheme = scheme;
      for (const [name, value] of Object.entries({ font, ...colors })) root.style.setProperty('--chat-' + name, value);
    },
    // An inert document's parser goes on filling its body after that has moved here, so no text is parsed twice.
    preview({ css, html }) {
      if (!draft) {
        draft = document.implementation.createHTMLDocument();
        draft.write('<!doctype html><body>');
        document.body.replaceWith(draft.body);
        document.body.inert = true;
      }
      style.append(css);
      draft.write(html);
      measure(true);
    },
  };

  const remote = new Proxy({}, {
    get: (_, name) => typeof name !== 'string' || name === 'then' ? undefined : (args) => new Promise((resolve, reject) => {
      calls.set(++lastId, { resolve, reject });
      post({ id: lastId, method: 'call', params: { name, json: JSON.stringify(args ?? {}) } });
    }),
  });
  window.Websandbox = { connection: { remote } };

  addEventListener('message', ({ source, data }) => {
    if (source !== parent) return;
    if (data.method) return methods[data.method](data.params);
    const call = calls.get(data.id);
    calls.delete(data.id);
    if (data.error) call?.reject(new Error(data.error.message));
    else call?.resolve(data.result.json && JSON.parse(data.result.json));
  });

  const fail = (message) => post({ method: 'failed', params: { message: String(message) } });
  addEventListener('error', ({ error, message }) => message.startsWith('ResizeObserver') || fail(error ?? message));
  addEventListener('unhandledrejection', ({ reason }) => fail(reason));

  // Leaving is blocked anyway, but the attempt would blank the frame. Here even "#top" is another page's address.
  addEventListener('submit', (event) => event.target.method === 'dialog' || event.preventDefault());
  addEventListener('click', (event) => {
    const href = event.target.closest?.('a[href]')?.getAttribute('href');
    if (href == null || href.startsWith('javascript:')) return;
    event.preventDefault();
    if (href.startsWith('#')) document.getElementById(href.slice(1))?.scrollIntoView({ block: 'nearest' });
  });

  // Capturing, so that a DOMContentLoaded listener which one of the scripts adds is still called.
  addEventListener('DOMContentLoaded', () => {
    for (const text of scripts) root.appendChild(document.createElement('script')).append(text);
    addEventListener('resize', () => measure(false));
    new ResizeObserver(() => measure(false)).observe(root);
    new MutationObserver(() => measure(true)).observe(document.body, { childList: true, subtree: true });
    measure(true);
    post({ method: 'loaded' });
  }, { capture: true, once: true });

  style.append(css);
  methods.theme(theme);
}`;

/** A document that shows `source` and runs its scripts. */
export function finalDocument({ css, html, scripts }: Source, theme: Theme): string {
  const settings = JSON.stringify({ theme, css, scripts }).replaceAll('<', '\\u003c');
  return `<!doctype html><style>${BASE_STYLE}</style><script>(${RUNTIME})(${settings})</script>${html}`;
}

/** An empty document for `preview` messages to fill. Once its own script has run, no other can. */
export function previewDocument(theme: Theme): string {
  const html = `<meta http-equiv="Content-Security-Policy" content="script-src 'none'">`;
  return finalDocument({ css: '', html, scripts: [] }, theme);
}
