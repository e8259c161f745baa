import type { Scope } from '../../core/registry/scope.js';
import type { Render } from '../../core/registry/types.js';
import type { Conversation } from '../../headless/conversation.js';
import type { MarkdownRenderers } from '../../markdown/options.js';
import { schemeOf } from '../../markdown/parse/urls.js';
import { messageOf } from '../../protocol/problems.js';
import type { CardHosts } from '../cards/card-hosts.js';
import { HostedContent } from './hosted-content.js';

export interface HostRenderersOptions {
  conversation: Pick<Conversation, 'scope' | 'report'>;
  hosts: CardHosts;
}

/** Gives Markdown views the page's code and link renderers. */
export class HostRenderers implements MarkdownRenderers {
  /** The code and link renderers in force. It is another array only after they have changed. */
  registrations: readonly object[];
  readonly #options: HostRenderersOptions;

  constructor(options: HostRenderersOptions) {
    this.#options = options;
    this.registrations = this.#scope.markdownRenderers();
  }

  /** Call this when the registry has changed. Most changes concern tools, and must not redraw any text. */
  refresh(): void {
    const before = this.registrations;
    const now = this.#scope.markdownRenderers();
    const isSame = now.length === before.length && now.every((config, index) => config === before[index]);
    if (!isSame) this.registrations = now;
  }

  drawsCode(language: string): boolean {
    return !!this.#scope.codeRenderer(language);
  }

  drawsLink(href: string, isSafe: boolean): boolean {
    return this.registrations.length > 0 && !!this.#linkRenderer(href, isSafe);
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
