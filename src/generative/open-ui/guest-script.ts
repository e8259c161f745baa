/*
 * The script that runs inside the frame, before the generated code.
 * It is text, not functions, so that no bundler can make it depend on a helper that the frame lacks.
 */

/** Defines `reportHeight` and `watchHeight`, which keep the frame as tall as its content. */
const SIZING = `
  const fitContent = document.head.appendChild(document.createElement('style'));
  fitContent.append('html, body { height: auto !important; min-height: 0 !important }');
  let lastViewport;
  let lastOverflow;
  let lastHeight;

  // A body with "height: 100%" would always be as tall as the frame, so that rule is overridden. The exception is
  // a page whose content has no height of its own, such as a map that fills the body.
  function chooseBodyHeight() {
    fitContent.disabled = false;
    fitContent.disabled = parseFloat(getComputedStyle(document.body).height) <= verticalPadding(document.body);
  }

  function verticalPadding(element) {
    const { boxSizing, paddingTop, paddingBottom } = getComputedStyle(element);
    return boxSizing === 'border-box' ? parseFloat(paddingTop) + parseFloat(paddingBottom) : 0;
  }

  function contentHeight() {
    const { body } = document;
    // Dialogs and popovers float over the page and add nothing to its height. They get a margin of their own.
    const overlays = [...document.querySelectorAll('dialog[open], [popover]')].filter((each) => each.scrollHeight > 0);
    const overlayHeights = overlays.map((overlay) => overlay.scrollHeight + 48);
    return Math.max(root.offsetHeight, body.offsetTop + body.scrollHeight, ...overlayHeights);
  }

  function reportHeight({ nodesChanged = false } = {}) {
    if (!document.body?.firstChild) return;
    if (nodesChanged) chooseBodyHeight();
    const height = contentHeight();
    const overflow = height - innerHeight;
    // Content that is sized in vh grows by as much as the frame just did. Following it would never end.
    const followsFrame = !nodesChanged && innerHeight !== lastViewport && overflow === lastOverflow;
    if (!followsFrame && height !== lastHeight) post({ method: 'ui/notifications/size-changed', params: { height } });
    lastViewport = innerHeight;
    lastOverflow = overflow;
    lastHeight = height;
  }

  function watchHeight() {
    const onChange = () => reportHeight();
    new ResizeObserver(onChange).observe(root);
    new MutationObserver((records) => {
      reportHeight({ nodesChanged: records.some(({ type }) => type === 'childList') });
    }).observe(document.body, { childList: true, attributes: true, characterData: true, subtree: true });

    // A positioned menu resizes no box around it, and CSS alone can open one on any of these events.
    const types = ['resize', 'load', 'toggle', 'change', 'focusin', 'focusout', 'pointerover', 'pointerout',
      'transitionend', 'animationend'];
    for (const type of types) addEventListener(type, onChange, true);
    reportHeight({ nodesChanged: true });
  }`;

/** Defines `Websandbox.connection.remote`, and `settleCall` for the page's responses. */
const REMOTE_FUNCTIONS = `
  const pendingCalls = new Map();
  let nextCallId = 1;

  function callPage(name, args) {
    const id = nextCallId++;
    return new Promise((resolve, reject) => {
      pendingCalls.set(id, { resolve, reject });
      post({ id, method: 'call', params: { name, json: JSON.stringify(args ?? {}) } });
    });
  }

  function settleCall({ id, result, error }) {
    const call = pendingCalls.get(id);
    pendingCalls.delete(id);
    if (error) call?.reject(new Error(error.message));
    else call?.resolve(result.json && JSON.parse(result.json));
  }

  const remote = new Proxy({}, {
    get(_, name) {
      // With a "then" function, awaiting the proxy itself would call the page.
      if (typeof name !== 'string' || name === 'then') return undefined;
      return (args) => callPage(name, args);
    },
  });
  window.Websandbox = { connection: { remote } };`;

/** Defines `applyTheme` and `appendPreview`, which the page calls through notifications. */
const APPEARANCE = `
  const style = document.head.appendChild(document.createElement('style'));
  let previewDocument;

  function applyTheme({ scheme, direction, font, colors }) {
    root.dir = direction;
    root.style.colorScheme = scheme;
    for (const [name, value] of Object.entries({ font, ...colors })) root.style.setProperty('--chat-' + name, value);
  }

  // The parser of an inert document goes on filling its body after that has moved here, so no text is parsed twice.
  function appendPreview({ css, html }) {
    if (!previewDocument) {
      previewDocument = document.implementation.createHTMLDocument();
      previewDocument.write('<!doctype html><body>');
      document.body.replaceWith(previewDocument.body);
      document.body.inert = true;
    }
    style.append(css);
    previewDocument.write(html);
    reportHeight({ nodesChanged: true });
  }`;

const ERROR_REPORTS = `
  const reportError = (error) => post({ method: 'failed', params: { message: String(error) } });
  addEventListener('unhandledrejection', ({ reason }) => reportError(reason));
  addEventListener('error', ({ error, message }) => {
    // Browsers report a harmless delay of a ResizeObserver as an error.
    if (!message.startsWith('ResizeObserver')) reportError(error ?? message);
  });`;

/** The policy blocks navigation anyway, but the attempt would blank the frame. Here even "#top" is another page. */
const NAVIGATION_GUARD = `
  addEventListener('submit', (event) => {
    if (event.target.method !== 'dialog') event.preventDefault();
  });
  addEventListener('click', (event) => {
    const href = event.target.closest?.('a[href]')?.getAttribute('href');
    if (href == null || href.startsWith('javascript:')) return;
    event.preventDefault();
    if (href.startsWith('#')) document.getElementById(href.slice(1))?.scrollIntoView({ block: 'nearest' });
  });`;

/** The source of a function that takes `{ theme, css, scripts, isPreview }`. */
export const GUEST_SCRIPT = `({ theme, css, scripts, isPreview }) => {
  const post = (message) => parent.postMessage({ jsonrpc: '2.0', ...message }, '*');
  const root = document.documentElement;
  ${SIZING}
  ${REMOTE_FUNCTIONS}
  ${APPEARANCE}
  ${ERROR_REPORTS}
  ${NAVIGATION_GUARD}

  addEventListener('message', ({ source, data }) => {
    if (source !== parent) return;
    if (data.method === 'theme') applyTheme(data.params);
    else if (data.method === 'preview') appendPreview(data.params);
    else settleCall(data);
  });

  // This listener captures, so that a DOMContentLoaded listener which one of the scripts adds is still called.
  addEventListener('DOMContentLoaded', () => {
    chooseBodyHeight();
    for (const text of scripts) root.appendChild(document.createElement('script')).append(text);
    watchHeight();
    post({ method: 'loaded' });
    // The delay lets errors arrive first from those listeners, and from async functions that fail at once.
    if (!isPreview) setTimeout(() => post({ method: 'started' }), 50);
  }, { capture: true, once: true });

  style.append(css);
  applyTheme(theme);
}`;
