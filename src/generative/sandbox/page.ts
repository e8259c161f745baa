/**
 * The outer of the sandbox's two frames: the `srcdoc` of the default frame, and the text of `sandbox.html`.
 *
 * It speaks the MCP Apps proxy protocol. When it is sent the guest's HTML, it sets a Content Security Policy on itself.
 * The inner frame inherits that policy, and `frame-src` keeps it from navigating away. The inner frame never gets
 * `allow-same-origin`. With it, a guest could script this page, so any site could run code on the origin that serves it.
 *
 * The script is text, not a function, so that no bundler can make it depend on a helper that the frame lacks.
 */
export const sandboxPage = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="referrer" content="no-referrer">
<title>Sandbox</title>
<style>html, body, iframe { display: block; width: 100%; height: 100%; margin: 0; border: 0; overflow: hidden }</style>
<body>
<script>
const prefix = 'ui/notifications/sandbox-';
const announce = (name) => parent.postMessage({ jsonrpc: '2.0', method: prefix + name, params: {} }, '*');
let guest;

// A source with a space, a quote or a separator in it could add keywords or directives of its own.
const sources = (list) => Array.isArray(list) ? list.filter((source) => /^[^\\s;,'"]+$/.test(source)).join(' ') : '';

// The policy that MCP Apps requires for an app that declares none.
const defaultPolicy = [
  "default-src 'none'",
  "form-action 'none'",
  "script-src 'unsafe-inline'",
  "style-src 'unsafe-inline'",
  'img-src data:',
  'media-src data:',
  "base-uri 'none'",
].join('; ');

function policy(csp) {
  if (!csp) return defaultPolicy;
  const resources = sources(csp.resourceDomains);
  return [
    "default-src 'none'",
    "form-action 'none'",
    "script-src 'unsafe-inline' 'unsafe-eval' blob: " + resources,
    "style-src 'unsafe-inline' " + resources,
    ...['img', 'font', 'media'].map((kind) => kind + '-src data: blob: ' + resources),
    'connect-src data: blob: ' + sources(csp.connectDomains),
    'frame-src ' + (sources(csp.frameDomains) || "'none'"),
    'base-uri ' + (sources(csp.baseUriDomains) || "'none'"),
  ].join('; ');
}

function load({ html, csp, title }) {
  const meta = document.createElement('meta');
  meta.httpEquiv = 'Content-Security-Policy';
  meta.content = policy(csp);
  document.head.append(meta);

  guest = document.createElement('iframe');
  guest.sandbox = 'allow-scripts allow-forms';
  guest.title = title ?? document.title;
  guest.srcdoc = html;
  document.body.replaceChildren(guest);
}

addEventListener('securitypolicyviolation', ({ effectiveDirective }) => {
  if (effectiveDirective === 'frame-src') announce('navigation-blocked');
});

addEventListener('message', ({ source, data }) => {
  if (source === parent) {
    if (data?.method === prefix + 'resource-ready') load(data.params);
    // A frame is see-through only if its colour scheme is that of the page around it.
    else if (data?.method === prefix + 'scheme') document.documentElement.style.colorScheme = data.params.scheme;
    else guest?.contentWindow.postMessage(data, '*');
  } else if (guest && source === guest.contentWindow && !String(data?.method).startsWith(prefix)) {
    parent.postMessage(data, '*');
  }
});

if (parent !== window) announce('proxy-ready');
</script>
`;
