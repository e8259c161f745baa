const RASTER_DATA = /^data:image\/(png|jpe?g|gif|webp|avif|bmp)[;,]/i;

// The browser's own parser judges every URL, so no spelling means one thing here and another on the wire.
function parse(url: string, base?: string): URL | undefined {
  try {
    return new URL(url, base);
  } catch {
    return undefined;
  }
}

/** `url` if it is fit for an `href`: `http`, `https`, `mailto`, `tel` or relative. */
export function safeLink(url: string): string | undefined {
  return /^(https?|mailto|tel):$/.test(parse(url, 'https://relative.invalid')?.protocol ?? '')
    ? url
    : undefined;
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
