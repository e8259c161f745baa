import type { MarkdownOptions } from '../options.js';
import type { Image, Inline } from '../parse/tree.js';
import { webUrl } from '../parse/urls.js';
import { mediaPlaceholder } from './media-placeholder.js';
import { element, setChildren, type VirtualNode } from './patch.js';

/** The URL that the reader chose to load in each frame. It does not carry over to another URL drawn there. */
const chosenUrls = new WeakMap<HTMLElement, string>();
/** What each placeholder was made for. It stays while that is the same, so that it keeps the focus. */
const placeholderKeys = new WeakMap<Element, string>();

const IMAGE_ADDRESS = /^https?:\/\/[^/?#]+\/[^?#]*\.(png|jpe?g|gif|webp|avif|svg)($|[?#])/i;

/** The content of a paragraph. If that is only the address of an image that may be loaded, it links the image. */
export function withBareImage(content: Inline[], options: MarkdownOptions): Inline[] {
  const [link] = content;
  if (content.length !== 1 || link?.type !== 'link' || link.streaming) return content;
  const { href, text } = link;
  if (text !== href || !IMAGE_ADDRESS.test(href) || !options.mayLoad(href)) return content;
  return [{ ...link, children: [{ type: 'image', src: href, alt: href }] }];
}

/** An image if it may be loaded. Otherwise a button that names its host, or its description if it has no host. */
export function image({ src, alt, title }: Image, options: MarkdownOptions): VirtualNode {
  const allowed = options.mayLoad(src);
  const host = allowed ? '' : webUrl(src)?.host;
  if (host === undefined) return alt;

  const drawImage = (frame: HTMLElement): void => {
    const attributes = { referrerpolicy: 'no-referrer', alt, title, src, tabindex: !allowed && '-1' };
    setChildren(frame, [element('img', attributes)]);
  };

  const drawPlaceholder = (frame: HTMLElement): void => {
    const label = options.labels.loadImage;
    const key = JSON.stringify([src, alt, title, label]);
    if (frame.firstElementChild && placeholderKeys.get(frame.firstElementChild) === key) return;
    const load = () => {
      chosenUrls.set(frame, src);
      drawImage(frame);
      frame.querySelector('img')!.focus({ preventScroll: true });
    };
    const button = mediaPlaceholder({ host, label, description: alt, load });
    placeholderKeys.set(button, key);
    frame.replaceChildren(button);
  };

  return element('span', { class: 'image' }, (frame) => {
    if (allowed || chosenUrls.get(frame) === src) drawImage(frame);
    else drawPlaceholder(frame);
  });
}
