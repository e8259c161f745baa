// The inside of the built-in card. It loads when a person first opens one.
import { css, html, noChange, nothing, type TemplateResult } from 'lit';
import type { ToolCallPart } from '../../core/view-model/types.js';
import { argumentsOf, indentJson, progressOf } from '../../display/call-details.js';
import { MAX_LIVE_ARGUMENTS } from '../../display/preview.js';
import { importAttachments } from '../attachments/load.js';
import type { Settings } from '../settings.js';
import type { FeatureLoader } from '../shared/feature-loader.js';
import type { CardLabels } from './labels.js';
import { PagedText } from './paged-text.js';

/** A call's arguments, its result or progress, and the files of its result. */
export class CardBody {
  readonly #features: FeatureLoader;
  readonly #redraw: () => void;
  readonly #arguments: PagedText;
  readonly #output: PagedText;

  constructor(features: FeatureLoader, redraw: () => void) {
    this.#features = features;
    this.#redraw = redraw;
    this.#arguments = new PagedText(redraw);
    this.#output = new PagedText(redraw);
  }

  /** `result` is the text to show as the call's result, if there is one. */
  render(call: ToolCallPart, result: string | undefined, settings: Settings): TemplateResult {
    const { labels } = settings;
    const isStreamingLong = call.status === 'inProgress' && call.argumentsText.length > MAX_LIVE_ARGUMENTS;
    const output = result
      ? this.#renderOutput(labels.toolResult, result, labels)
      : this.#renderOutput(labels.toolProgress, progressOf(call), labels);
    return html`<small>${labels.toolArguments}</small>
      ${isStreamingLong ? noChange : this.#arguments.render(argumentsOf(call), labels)} ${output}
      ${this.#renderFiles(call, settings)}`;
  }

  #renderOutput(label: string, text: string, labels: CardLabels): unknown {
    return text ? html`<small>${label}</small>${this.#output.render(indentJson(text), labels)}` : nothing;
  }

  #renderFiles({ content = [] }: ToolCallPart, settings: Settings): unknown {
    if (content.every(({ type }) => type === 'text')) return nothing;
    return this.#features.get(importAttachments, this.#redraw)?.renderFiles(content, settings);
  }
}

export const styles = css`
  .key {
    color: var(--_muted);
  }
  .tool > small {
    margin: 0 0.95em 0.2em;
  }
  .tool > .button,
  .tool.card > .files {
    margin: 0 0.95em 0.95em;
  }
  .tool .file:has(canvas, img) {
    flex-direction: column;
    max-width: 100%;
    padding: 0.3em;
  }
  .tool .file > :is(canvas, img) {
    width: auto;
    max-width: 100%;
    height: auto;
    max-height: 20em;
    margin: 0;
    object-fit: contain;
  }
`;
