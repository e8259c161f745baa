import type { ResolvedChildRef } from '@a2ui/web_core/v0_9/universal';
import { html, nothing } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { label } from '../../labels.js';
import { showModal } from '../../modal.js';
import { asText } from '../../text.js';
import { icon } from '../icons.js';
import type { ComponentHost, Props, Views } from './types.js';

/** The children are keyed, so that a field keeps its focus when a sibling arrives before it. */
function renderChildren(children: unknown, draw: (child: ResolvedChildRef) => unknown): unknown {
  return repeat(children as ResolvedChildRef[], (child) => JSON.stringify(child), draw);
}

function renderStack(
  { children, justify, align }: Props<'Row' | 'Column'>,
  node: ComponentHost,
  name: string | typeof nothing,
): unknown {
  return html`<div
    class="stack"
    role=${name === nothing ? nothing : 'group'}
    aria-label=${name}
    data-justify=${justify ?? nothing}
    data-align=${align ?? nothing}
  >
    ${renderChildren(children, (child) => node.renderChild(child))}
  </div>`;
}

export const layout: Views<'Row' | 'Column' | 'List' | 'Card' | 'Tabs' | 'Modal' | 'Divider'> = {
  Row: renderStack,
  Column: renderStack,

  List: ({ children, direction, align }, node, name) =>
    html`<ul class="stack ${direction ?? ''}" aria-label=${name} data-align=${align ?? nothing}>
      ${renderChildren(children, (child) => html`<li>${node.renderChild(child)}</li>`)}
    </ul>`,

  Card: ({ child }, node) => node.renderChild(child),

  Divider: ({ axis }) => html`<hr aria-orientation=${axis ?? 'horizontal'} />`,

  Tabs({ tabs }, node, name) {
    const selected = Math.min(node.state.tab, tabs.length - 1);
    const onKeydown = (event: KeyboardEvent): void => {
      const list = event.currentTarget as HTMLElement;
      const step = list.matches(':dir(rtl)') ? -1 : 1;
      const target = { ArrowRight: selected + step, ArrowLeft: selected - step, Home: 0, End: -1 }[event.key];
      if (target === undefined) return;
      event.preventDefault();
      const tab = (target + tabs.length) % tabs.length;
      node.setState({ tab });
      (list.children[tab] as HTMLElement).focus();
    };
    const buttons = tabs.map(
      ({ title }, tab) =>
        html`<button
          role="tab"
          aria-selected=${tab === selected}
          tabindex=${tab === selected ? 0 : -1}
          @click=${() => node.setState({ tab })}
        >
          ${asText(title)}
        </button>`,
    );
    // Every panel is drawn, so that one which is hidden keeps what was typed in it.
    const panels = tabs.map(
      ({ title, child }, tab) =>
        html`<div role="tabpanel" aria-label=${asText(title)} ?hidden=${tab !== selected}>
          ${node.renderChild(child)}
        </div>`,
    );
    return html`<div role="tablist" aria-label=${name} @keydown=${onKeydown}>${buttons}</div>
      ${panels}`;
  },

  Modal({ trigger, content }, node, name) {
    const dialog = (): HTMLDialogElement => node.querySelector(':scope > dialog')!;
    const open = (): void => showModal(dialog());
    const opener =
      node.context.surfaceComponents.get(trigger)?.type === 'Button'
        ? html`<div @click=${open}>${node.renderChild(trigger)}</div>`
        : html`<button class="borderless" @click=${open}>${node.renderChild(trigger)}</button>`;
    return html`
      ${opener}
      <dialog closedby="any" aria-label=${name === nothing ? label(node.host, 'uiTitle') : name}>
        <button
          class="borderless close"
          aria-label=${label(node.host, 'uiClose')}
          @click=${() => dialog().close()}
        >
          ${icon('close')}
        </button>
        ${node.renderChild(content)}
      </dialog>
    `;
  },
};
