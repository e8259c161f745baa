import { A2uiLitElement, type ResolvedChildRef } from '@a2ui/web_core/v0_9/universal';
import { nothing, type PropertyValues } from 'lit';
import { isObject, type JsonObject } from '../../util/json.js';
import type { GenerativeHost } from '../options.js';
import { asText } from '../text.js';
import type { Props } from './props.js';
import type { Surface } from './surface.js';
import { controls } from './views/controls.js';
import { display } from './views/display.js';
import { layout } from './views/layout.js';

const views = { ...layout, ...display, ...controls };

/**
 * Draws any component of the basic catalog, with its properties bound by the official renderer. That renderer's own
 * elements load any URL, leave fields unlabelled, need an icon font, style the document and break a strict CSP.
 */
export class BasicNode extends A2uiLitElement {
  /** What a person has done here that is not part of the surface's data. */
  readonly local = { tab: 0, filter: '', touched: false, allowedUrl: '' };

  get host(): GenerativeHost {
    return this.#surface.host;
  }

  get #surface(): Surface {
    return this.context.dataContext.surface as Surface;
  }

  remember(change: Partial<BasicNode['local']>): void {
    Object.assign(this.local, change);
    this.requestUpdate();
  }

  child(ref: ResolvedChildRef): unknown {
    return this.renderNode(ref);
  }

  protected override createRenderRoot(): this {
    return this;
  }

  protected override performUpdate(): void {
    try {
      super.performUpdate();
    } catch (error) {
      void this.#surface.dispatchError({
        code: 'DRAW_FAILED',
        message: (error as Error).message,
      });
    }
  }

  override willUpdate(changed: PropertyValues): void {
    super.willUpdate(changed);
    this.className = this.context.componentModel.type;
    this.style.flex = asText((this.controller.props as Props<'Text'>).weight);
  }

  protected override render(): unknown {
    const view = views[this.context.componentModel.type as keyof typeof views];
    return view(this.controller.props as never, this, this.#accessibleName() || nothing);
  }

  /** The agent's, or for a control that would otherwise have none, the best word there is. */
  #accessibleName(): string {
    const { id, type } = this.context.componentModel;
    const { accessibility, label, name } = this.controller.props as JsonObject;
    const given = isObject(accessibility) ? asText(accessibility.label) : '';
    if (given) return given;
    if (type === 'Icon') return this.parentElement?.localName === 'button' ? asText(name) || id : '';
    return type !== 'Button' && type in controls && !label ? id : '';
  }
}
