import { messageOf } from '../../protocol/problems.js';
import { Container } from '../container.js';
import { label } from '../labels.js';
import type { GenerativeHost } from '../options.js';
import { Sandbox } from '../sandbox/sandbox.js';
import { asText } from '../text.js';
import { finalDocument, previewDocument } from './documents.js';
import type { SandboxFunctions } from './functions.js';
import type { Outcomes } from './outcomes.js';
import type { Generation } from './tool.js';

const DEFAULT_HEIGHT = 200;

/** What the sandbox holds. */
type Stage = 'starting' | 'empty' | 'loading preview' | 'preview' | 'final';

const asTexts = (value: unknown): string[] => (Array.isArray(value) ? value.map(asText) : []);

/** The card of one `generateSandboxedUi` call: a preview without scripts while it streams, and then the page itself. */
export class GeneratedView {
  readonly #host: GenerativeHost;
  readonly #container: Container;
  readonly #outcomes: Outcomes;
  readonly #sandbox: Sandbox | undefined;
  #toolCallId = '';
  #generation: Generation = {};
  #argumentsComplete = false;
  #stage: Stage = 'starting';
  #scriptsHaveRun = false;
  #error: string | undefined;
  /** How much of each text the preview has been sent. */
  #previewedLength = { css: 0, html: 0 };

  constructor(host: GenerativeHost, parent: HTMLElement, functions: SandboxFunctions, outcomes: Outcomes) {
    this.#host = host;
    this.#container = new Container(host, parent);
    this.#outcomes = outcomes;
    try {
      this.#sandbox = new Sandbox(this.#container.root, {
        url: host.sandboxUrl,
        title: label(host, 'uiTitle'),
        methods: {
          call: (params) => functions.call(params, this.#sandbox!),
          failed: ({ message }) => this.#fail('uiScriptFailed', asText(message)),
          loaded: () => this.#onLoaded(),
          started: () => this.#onStarted(),
        },
        onReady: () => this.#onSandboxReady(),
        onAppearanceChange: () => this.#sendTheme(),
        onError: (error) => this.#fail('uiFailed', error),
      });
    } catch (error) {
      this.#fail('uiFailed', error);
    }
  }

  update({ toolCallId, status, args }: { toolCallId: string; status: string; args: Generation }): void {
    this.#generation = args;
    this.#argumentsComplete = status !== 'inProgress';
    if (toolCallId !== this.#toolCallId) {
      this.#toolCallId = toolCallId;
      this.#reportOutcome();
    }
    this.#draw();
  }

  destroy(): void {
    this.#outcomes.delete(this);
    this.#sandbox?.close();
    this.#container.remove();
  }

  #onSandboxReady(): void {
    this.#error = undefined;
    this.#stage = 'empty';
    this.#draw();
  }

  #onLoaded(): void {
    if (this.#stage === 'loading preview') {
      this.#stage = 'preview';
      this.#draw();
    }
    this.#sendTheme();
  }

  #onStarted(): void {
    this.#scriptsHaveRun = true;
    this.#reportOutcome();
  }

  #draw(): void {
    if (this.#stage === 'final') return;
    if (this.#error === undefined) {
      const placeholder = asTexts(this.#generation.placeholderMessages).at(-1);
      this.#container.showProgress(placeholder || label(this.#host, 'uiBuilding'));
    }

    const sandbox = this.#sandbox;
    if (!sandbox || this.#stage === 'starting') return;
    if (this.#argumentsComplete) this.#loadFinal(sandbox);
    else if (this.#stage === 'empty') this.#loadPreview(sandbox);
    else if (this.#stage === 'preview') this.#extendPreview(sandbox);
  }

  #loadPreview(sandbox: Sandbox): void {
    if (!asText(this.#generation.html)) return;
    this.#stage = 'loading preview';
    this.#previewedLength = { css: 0, html: 0 };
    this.#load(sandbox, previewDocument(sandbox.theme()));
  }

  #extendPreview(sandbox: Sandbox): void {
    const css = asText(this.#generation.css);
    const html = asText(this.#generation.html);
    const added = { css: css.slice(this.#previewedLength.css), html: html.slice(this.#previewedLength.html) };
    this.#previewedLength = { css: css.length, html: html.length };
    if (added.css || added.html) sandbox.rpc.notify('preview', added);
  }

  #loadFinal(sandbox: Sandbox): void {
    const { css, html, jsFunctions, jsExpressions } = this.#generation;
    const scripts = [asText(jsFunctions), ...asTexts(jsExpressions)].filter(Boolean);
    const source = { css: asText(css), html: asText(html), scripts };
    this.#stage = 'final';
    if (!source.html && scripts.length === 0) {
      this.#fail('uiFailed', 'The agent sent no HTML.');
      return;
    }
    this.#error = undefined;
    this.#reportOutcome();
    this.#container.clearNote();
    this.#load(sandbox, finalDocument(source, sandbox.theme()));
  }

  #load(sandbox: Sandbox, html: string): void {
    const origins = [this.#host.openGenerativeUI.allowedOrigins ?? []].flat();
    sandbox.show(Number(this.#generation.initialHeight) || DEFAULT_HEIGHT);
    sandbox.load(html, { connectDomains: origins, resourceDomains: origins });
  }

  #sendTheme(): void {
    this.#sandbox?.rpc.notify('theme', this.#sandbox.theme());
  }

  /** Only the first problem is shown, because later ones tend to follow from it. */
  #fail(key: 'uiFailed' | 'uiScriptFailed', cause: unknown): void {
    if (this.#error !== undefined) return;
    this.#error = messageOf(cause);
    this.#container.showError(key, cause);
    this.#reportOutcome();
  }

  #reportOutcome(): void {
    const settled = this.#scriptsHaveRun || this.#error !== undefined;
    this.#outcomes.set(this, { toolCallId: this.#toolCallId, settled, error: this.#error });
  }
}
