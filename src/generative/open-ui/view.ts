import type { JsonObject } from '../../util/json.js';
import { Card } from '../card.js';
import { label } from '../labels.js';
import type { GenerativeHost } from '../options.js';
import { Sandbox } from '../sandbox/sandbox.js';
import { asText } from '../text.js';
import type { HostFunctions } from './functions.js';
import { finalDocument, previewDocument } from './guest.js';
import type { Generation } from './tool.js';

const DEFAULT_HEIGHT = 200;

/** What the sandbox holds. */
type Stage = 'starting' | 'empty' | 'loading preview' | 'preview' | 'final';

const list = (value: unknown): string[] => (Array.isArray(value) ? value.map(asText) : []);

/** One `generateSandboxedUi` call: a preview without scripts while it streams, and then the page itself. */
export class GeneratedView {
  readonly #host: GenerativeHost;
  readonly #card: Card;
  readonly #sandbox: Sandbox | undefined;
  #generation: Generation = {};
  #complete = false;
  #failed = false;
  #stage: Stage = 'starting';
  /** How much of each text the preview has been given. */
  #previewed = { css: 0, html: 0 };

  constructor(host: GenerativeHost, parent: HTMLElement, functions: HostFunctions) {
    this.#host = host;
    this.#card = new Card(host, parent);
    try {
      this.#sandbox = new Sandbox(this.#card.root, {
        url: host.sandboxUrl,
        title: label(host, 'uiTitle'),
        methods: {
          call: (params: JsonObject) => functions.call(params, this.#sandbox!),
          failed: ({ message }) => this.#fail('uiScriptFailed', asText(message)),
          loaded: () => {
            if (this.#stage === 'loading preview') this.#advance('preview');
            this.#restyle();
          },
        },
        onReady: () => {
          this.#failed = false;
          this.#advance('empty');
        },
        onRestyle: () => this.#restyle(),
        onError: (error) => this.#fail('uiFailed', error),
      });
    } catch (error) {
      this.#fail('uiFailed', error);
    }
  }

  update({ status, args }: { status: string; args: Generation }): void {
    this.#generation = args;
    this.#complete = status !== 'inProgress';
    this.#advance(this.#stage);
  }

  destroy(): void {
    this.#sandbox?.close();
    this.#card.remove();
  }

  #advance(stage: Stage): void {
    this.#stage = stage;
    if (stage === 'final') return;
    const { placeholderMessages, jsFunctions, jsExpressions } = this.#generation;
    const css = asText(this.#generation.css);
    const html = asText(this.#generation.html);
    const sandbox = this.#sandbox;
    if (!this.#failed) this.#card.wait(list(placeholderMessages).at(-1) || label(this.#host, 'uiBuilding'));
    if (!sandbox || stage === 'starting') return;

    if (this.#complete) {
      const scripts = [asText(jsFunctions), ...list(jsExpressions)].filter(Boolean);
      this.#stage = 'final';
      if (!html && scripts.length === 0) return this.#fail('uiFailed', 'The agent sent no HTML.');
      this.#failed = false;
      this.#card.say();
      this.#load(sandbox, finalDocument({ css, html, scripts }, sandbox.theme()));
    } else if (stage === 'empty' && html) {
      this.#stage = 'loading preview';
      this.#previewed = { css: 0, html: 0 };
      this.#load(sandbox, previewDocument(sandbox.theme()));
    } else if (stage === 'preview') {
      const added = { css: css.slice(this.#previewed.css), html: html.slice(this.#previewed.html) };
      this.#previewed = { css: css.length, html: html.length };
      if (added.css || added.html) sandbox.rpc.notify('preview', added);
    }
  }

  #load(sandbox: Sandbox, html: string): void {
    const origins = [this.#host.openGenerativeUI.allowedOrigins ?? []].flat();
    sandbox.reveal(Number(this.#generation.initialHeight) || DEFAULT_HEIGHT);
    sandbox.load(html, { connectDomains: origins, resourceDomains: origins });
  }

  #restyle(): void {
    this.#sandbox?.rpc.notify('theme', this.#sandbox.theme());
  }

  /** Only the first problem is shown: later ones tend to follow from it. */
  #fail(key: 'uiFailed' | 'uiScriptFailed', cause: unknown): void {
    if (this.#failed) return;
    this.#failed = true;
    this.#card.fail(key, cause);
  }
}
