import { html, nothing, type TemplateResult } from 'lit';
import { ifDefined } from 'lit/directives/if-defined.js';
import { ref, type Ref } from 'lit/directives/ref.js';
import { icon } from './icons.js';

interface IconButtonOptions {
  class?: string;
  part?: string;
  pressed?: boolean;
  expanded?: boolean;
  ref?: Ref<HTMLElement>;
}

/** A button that shows only an icon. `label` is its tooltip and its accessible name. */
export const iconButton = (
  path: string,
  label: string,
  onClick: (event: Event) => unknown,
  options: IconButtonOptions = {},
): TemplateResult =>
  html`<button
    type="button"
    class="icon ${options.class}"
    part=${ifDefined(options.part)}
    title=${label}
    aria-label=${label}
    aria-pressed=${ifDefined(options.pressed)}
    aria-expanded=${ifDefined(options.expanded)}
    @click=${onClick}
    ${options.ref ? ref(options.ref) : nothing}
  >
    ${icon(path)}
  </button>`;

export const textButton = (label: string, onClick: () => unknown, part?: string): TemplateResult =>
  html`<button type="button" class="button" part=${ifDefined(part)} @click=${onClick}>${label}</button>`;
