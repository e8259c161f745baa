const SAFE_SCHEMES = ['http', 'https', 'mailto', 'tel'];
const RASTER_DATA = /^data:image\/(png|jpe?g|gif|webp|avif|bmp)[;,]/i;

// The platform's own parser finds each origin, so no spelling means one host here and another on the wire.
function parse(url: string, base?: string): URL | undefined {
  try {
    return new URL(url, base);
  } catch {
    return undefined;
  }
}

/**
 * The scheme of `url` in lower case, or `undefined` if it is relative. This follows the URL standard, which
 * skips leading spaces and control characters, and tabs and line breaks anywhere. React Native's `URL` does not.
 */
export function schemeOf(url: string): string | undefined {
  const cleaned = url.replace(/^[\0- ]+|[\t\n\r]/g, '');
  return /^[a-z][a-z\d+.-]*(?=:)/i.exec(cleaned)?.[0].toLowerCase();
}

/** `url` if it is fit for an `href`: `http`, `https`, `mailto`, `tel` or relative. */
export function safeLink(url: string): string | undefined {
  const scheme = schemeOf(url);
  if (scheme && !SAFE_SCHEMES.includes(scheme)) return undefined;
  return parse(url, 'https://relative.invalid') ? url : undefined;
}

/** Where this page would request `url` from, if that is an HTTP server. */
export function webUrl(url: string): URL | undefined {
  const parsed = parse(url, globalThis.document?.baseURI);
  return parsed && /^https?:$/.test(parsed.protocol) ? parsed : undefined;
}

/**
 * Turns the value of `media-origins` (space-separated origins, `self` or `*`) into a test of URLs.
 * Raster images in `data:` URLs always pass, since they cause no request.
 */
export function mediaPolicy(origins: string | undefined): (url: string) => boolean {
  const entries = origins?.split(/\s+/) ?? [];
  const allowed = entries.map((entry) => (entry === 'self' ? globalThis.location : parse(entry))?.origin);
  return (url) => {
    if (RASTER_DATA.test(url)) return true;
    const origin = webUrl(url)?.origin;
    return !!origin && (entries.includes('*') || allowed.includes(origin));
  };
}
