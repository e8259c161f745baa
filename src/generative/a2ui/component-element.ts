import { A2uiLitElement, type ResolvedChildRef } from '@a2ui/web_core/v0_9/universal';
import { nothing, type PropertyValues } from 'lit';
import { messageOf } from '../../protocol/problems.js';
import { isObject, type JsonObject } from '../../util/json.js';
import type { GenerativeHost } from '../options.js';
import { asText } from '../text.js';
import { Button } from './views/button.js';
import { ChoicePicker } from './views/choice-picker.js';
import { display } from './views/display.js';
import { inputs } from './views/inputs.js';
import { layout } from './views/layout.js';
import type { ComponentHost, ComponentState } from './views/types.js';

const fields = { ...inputs, ChoicePicker };
const views = { ...layout, ...display, ...fields, Button };

/**
 * Draws any component of the basic catalog, with its properties bound by the official renderer. That renderer's own
 * elements load any URL, leave fields unlabelled, need an icon font, style the document and break a strict CSP.
 */
export class ComponentElement extends A2uiLitElement implements ComponentHost {
  readonly state: ComponentState = {
    tab: 0,
    filter: '',
    touched: false,
    numberText: '',
    sliderStep: Infinity,
    allowedUrl: '',
  };

  /** These elements are only ever drawn in a `Surface`, which has the host. */
  get host(): GenerativeHost {
    return (this.context.dataContext.surface as unknown as { host: GenerativeHost }).host;
  }

  setState(change: Partial<ComponentState>): void {
    Object.assign(this.state, change);
    this.requestUpdate();
  }

  renderChild(child: ResolvedChildRef): unknown {
    return this.renderNode(child);
  }

  protected override createRenderRoot(): this {
    return this;
  }

  protected override performUpdate(): void {
    try {
      super.performUpdate();
    } catch (error) {
      void this.context.dataContext.surface?.dispatchError({
        code: 'DRAW_FAILED',
        message: messageOf(error),
      });
    }
  }

  override willUpdate(changed: PropertyValues): void {
    super.willUpdate(changed);
    this.className = this.context.componentModel.type;
    this.style.flex = asText((this.controller.props as JsonObject).weight);
  }

  protected override render(): unknown {
    const view = views[this.context.componentModel.type as keyof typeof views];
    return view(this.controller.props as never, this, this.#accessibleName() || nothing);
  }

  /** Returns the name that the agent gave. A control that would otherwise have none is named after its icon or id. */
  #accessibleName(): string {
    const { id, type } = this.context.componentModel;
    const { accessibility, label, name } = this.controller.props as JsonObject;
    const givenName = isObject(accessibility) ? asText(accessibility.label) : '';
    if (givenName) return givenName;
    if (type === 'Icon' && this.parentElement?.localName === 'button') return asText(name) || id;
    return type in fields && !label ? id : '';
  }
}
