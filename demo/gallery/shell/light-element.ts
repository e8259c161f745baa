import { LitElement } from 'lit';

/** The gallery is one page with one style sheet, so its elements need no shadow roots. */
export class LightElement extends LitElement {
  protected override createRenderRoot(): HTMLElement {
    return this;
  }
}
