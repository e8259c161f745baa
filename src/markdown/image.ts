import type { MarkdownOptions } from './options.js';
import { fill, shape, type Shape } from './shape.js';
import { webUrl } from './urls.js';

/** The URL that the reader chose to load in each place. It does not carry over to another URL drawn there. */
const chosen = new WeakMap<HTMLElement, string>();

/** An image if it may be loaded, else a button that names its host, else (not a web address) its description. */
export function image(src: string, alt: string, title: string | undefined, options: MarkdownOptions): Shape {
  const allowed = options.mayLoad(src);
  const host = allowed ? '' : webUrl(src)?.host;
  if (host === undefined) return alt;

  const drawImage = (place: HTMLElement): void => {
    if (allowed || chosen.get(place) === src) {
      return fill(place, [
        shape('img', { referrerpolicy: 'no-referrer', alt, title, src, tabindex: !allowed && '-1' }),
      ]);
    }
    const drawButton = (button: HTMLElement) => {
      const label = options.labels.loadImage.replace('{host}', () => host);
      fill(button, alt ? [shape('span', {}, [`${alt} `]), label] : [label]);
      button.onclick = (event) => {
        // The image may be inside a link, which this click is not meant for.
        event.preventDefault();
        chosen.set(place, src);
        drawImage(place);
        // The button is gone, and focus must not go with it.
        place.querySelector('img')!.focus({ preventScroll: true });
      };
    };
    fill(place, [shape('button', { type: 'button' }, drawButton)]);
  };
  return shape('span', { class: 'image' }, drawImage);
}
