import { html, nothing, render } from 'lit';
import { Directive, directive } from 'lit/directive.js';
import { guard } from 'lit/directives/guard.js';
import { mediaPlaceholder } from '../../../markdown/dom/media-placeholder.js';
import { markdownLabels, MarkdownView } from '../../../markdown/markdown-view.js';
import { webUrl } from '../../../markdown/urls.js';
import { label } from '../../labels.js';
import type { GenerativeHost } from '../../options.js';
import { asText } from '../../text.js';
import { icon } from '../icons.js';
import type { ComponentHost, Views } from './types.js';

/** The level of a surface's `h1`: below a page's own title and the chat's. */
const HEADING_LEVEL = 3;

/** One line that Markdown would take for a list, a rule or an empty heading, such as "1." or "- Qty:". */
const PLAIN_LABEL = /^\s*([-+*#>]+|\d+[.)])$|^\s*([-+*]|\d+[.)]) [^\n*_[`]*$/;

const INLINE_MARKUP = /[*_`~[]/;

/** The character that would make a line an item of a list, or a quotation. */
const BLOCK_MARKER = /^[-+*>](?= )|(?<=^\d+)[.)](?= )/;

/** Draws Markdown under the same rules as a reply's. */
const markdown = directive(
  class extends Directive {
    readonly #element = document.createElement('div');
    #view: MarkdownView | undefined;
    #text: string | undefined;
    #labels: object | undefined;

    render(text: string, host: GenerativeHost): Node {
      if (text === this.#text && host.labels === this.#labels) return this.#element;
      this.#text = text;
      this.#labels = host.labels;
      const options = {
        headingLevel: HEADING_LEVEL,
        mayLoad: (url: string) => host.mayLoad(url),
        labels: { ...markdownLabels, ...host.labels },
        math: host.element.math,
      };
      this.#view ??= new MarkdownView(this.#element, options);
      this.#view.options = options;
      this.#view.replace(text);
      return this.#element;
    }
  },
);

/** A heading is one line. It may have emphasis, code and links, but "1. " or "- " at its start makes no list. */
function headingContent(content: string, host: GenerativeHost): unknown {
  const line = content.replace(/\s+/g, ' ').trim().replace(/^#+ /, '');
  if (!INLINE_MARKUP.test(line)) return line;
  return markdown(line.replace(BLOCK_MARKER, '\\$&'), host);
}

/** Returns `player` if `media-origins` or a person allows the URL, and until then a button that names its host. */
function guardMedia(
  node: ComponentHost,
  source: unknown,
  kind: string,
  description: string,
  player: unknown,
): unknown {
  const url = asText(source);
  if (!url) return nothing;
  if (node.host.mayLoad(url) || url === node.state.allowedUrl) return player;
  const host = webUrl(url)?.host;
  if (!host) return description;

  const text = label(node.host, 'uiLoadMedia', { host });
  const load = async (): Promise<void> => {
    node.setState({ allowedUrl: url });
    await node.updateComplete;
    node.querySelector<HTMLElement>('.media')?.focus({ preventScroll: true });
  };
  return guard([url, text, description, kind], () => {
    const button = mediaPlaceholder({ host, label: text, description, load });
    button.className = `media ${kind}`;
    button.querySelector('.description')?.remove();
    render(icon(kind === 'player' ? 'play' : 'photo'), button, { renderBefore: button.firstChild });
    return button;
  });
}

export const display: Views<'Text' | 'Icon' | 'Image' | 'Video' | 'AudioPlayer'> = {
  Text({ text, variant = 'body' }, node) {
    const content = asText(text);
    if (variant === 'body' || variant === 'caption') {
      return html`<div class=${variant}>
        ${PLAIN_LABEL.test(content) ? content : markdown(content, node.host)}
      </div>`;
    }
    const level = Math.min(HEADING_LEVEL + Number(variant[1]) - 1, 6);
    return html`<div role="heading" aria-level=${level} class="title-${variant}">
      ${headingContent(content, node.host)}
    </div>`;
  },

  Icon: ({ name: source }, _, name) => icon(source, name),

  Image({ url, description, fit, variant = 'mediumFeature' }, node, name) {
    const alt = asText(description) || asText(name);
    const style = `object-fit: ${fit === 'scaleDown' ? 'scale-down' : (fit ?? 'cover')}`;
    return guardMedia(
      node,
      url,
      variant,
      alt,
      html`<img
        class="media ${variant}"
        tabindex="-1"
        referrerpolicy="no-referrer"
        alt=${alt}
        .style=${style}
        src=${asText(url)}
      />`,
    );
  },

  Video: ({ url }, node, name) =>
    guardMedia(
      node,
      url,
      'player',
      asText(name),
      html`<video class="media" controls aria-label=${name} src=${asText(url)}></video>`,
    ),

  AudioPlayer: ({ url, description }, node, name) => html`
    <div class="caption">${asText(description)}</div>
    ${guardMedia(node, url, 'player', asText(name), html`<audio class="media" controls aria-label=${name} src=${asText(url)}></audio>`)}
  `,
};
