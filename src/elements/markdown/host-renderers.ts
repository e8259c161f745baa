import { css } from 'lit';
import type { Scope } from '../../core/registry/scope.js';
import type { Render } from '../../core/registry/types.js';
import type { Conversation } from '../../headless/conversation.js';
import { type MarkdownRenderers, RendererSlots } from '../../markdown/dom/renderer-slots.js';
import { schemeOf } from '../../markdown/parse/urls.js';
import { messageOf } from '../../protocol/problems.js';
import type { CardHosts } from '../cards/card-hosts.js';
import { HostedContent } from './hosted-content.js';

export interface HostRenderersOptions {
  conversation: Pick<Conversation, 'scope' | 'report'>;
  hosts: CardHosts;
}

export const styles = css`
  /* Line ends in a reply are line breaks, but those in a page's template are not. */
  .markdown slot {
    white-space: normal;
  }
  .rendered-code {
    display: block;
    margin-top: 0.75em;
  }
  .markdown .rendered-code > .code {
    margin: 0;
  }
`;

/** The slots in which the page's code and link renderers draw, for one Markdown view. */
export function createSlots(options: HostRenderersOptions): RendererSlots {
  return new RendererSlots(new HostRenderers(options));
}

class HostRenderers implements MarkdownRenderers {
  readonly #options: HostRenderersOptions;

  constructor(options: HostRenderersOptions) {
    this.#options = options;
  }

  drawsCode(language: string): boolean {
    return !!this.#scope.codeRenderer(language);
  }

  drawsLink(href: string, isSafe: boolean): boolean {
    return !!this.#linkRenderer(href, isSafe);
  }

  createCode: MarkdownRenderers['createCode'] = (onFailure) =>
    new HostedContent({
      hosts: this.#options.hosts,
      tag: 'div',
      property: 'block',
      rendererOf: ({ language }) => this.#scope.codeRenderer(language)?.render,
      onError: (error, { language }) => {
        onFailure();
        this.#report(`"${language}" code`, error);
      },
    });

  createLink: MarkdownRenderers['createLink'] = (isSafe, onFailure) =>
    new HostedContent({
      hosts: this.#options.hosts,
      tag: 'span',
      property: 'link',
      rendererOf: ({ href }) => this.#linkRenderer(href, isSafe),
      onError: (error, { href }) => {
        onFailure();
        this.#report(`the link "${href}"`, error);
      },
    });

  get #scope(): Scope {
    return this.#options.conversation.scope;
  }

  #linkRenderer(href: string, isSafe: boolean): Render<never> | undefined {
    return this.#scope.linkRenderer({ href, isSafe, scheme: schemeOf(href) })?.render;
  }

  #report(subject: string, error: unknown): void {
    const message = `The renderer of ${subject} failed: ${messageOf(error)}`;
    this.#options.conversation.report('renderer-failed', message, error);
  }
}
