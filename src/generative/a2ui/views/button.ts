import { html } from 'lit';
import { showModal } from '../../modal.js';
import { boundPaths } from './field.js';
import type { ComponentHost, View } from './types.js';

/** Whether one data path is the other, or holds it. */
function covers(outer: string, inner: string): boolean {
  return `${inner}/`.startsWith(outer.endsWith('/') ? outer : `${outer}/`);
}

/** Returns the fields that break a constraint, among those whose values the button's action would send. */
function invalidFields(button: ComponentHost): ComponentHost[] {
  const { action } = button.context.componentModel.properties as { action?: { event?: unknown } };
  const { sendsData } = button.context.dataContext.surface as { sendsData?: boolean };
  const sentPaths = action?.event && sendsData ? ['/'] : boundPaths(action, button);

  const marked = button.closest('.surface')?.querySelectorAll('[data-constraint-error]') ?? [];
  const fields = [...marked].map((wrapper) => wrapper.parentElement as ComponentHost);
  return fields.filter((field) => {
    const [valuePath] = boundPaths(field.context.componentModel.properties.value, field);
    return valuePath !== undefined && sentPaths.some((path) => covers(path, valuePath));
  });
}

/** Opens the tabs and modals that a field is in, and focuses it. */
async function reveal(field: ComponentHost): Promise<void> {
  let panel = field.closest('[role=tabpanel]');
  while (panel) {
    const tabs = panel.parentElement as ComponentHost;
    tabs.setState({ tab: [...tabs.querySelectorAll(':scope > [role=tabpanel]')].indexOf(panel) });
    await tabs.updateComplete;
    panel = tabs.closest('[role=tabpanel]');
  }
  const dialog = field.closest<HTMLDialogElement>('dialog:not([open])');
  if (dialog) showModal(dialog);
  field.querySelector<HTMLElement>('input, textarea')?.focus();
}

export const Button: View<'Button'> = ({ child, variant, action, isValid, validationErrors }, node, name) => {
  const onClick = (): void => {
    const invalid = invalidFields(node);
    for (const field of invalid) field.setState({ touched: true });
    if (invalid[0]) void reveal(invalid[0]);
    else void action();
  };
  return html`
    <button class=${variant ?? ''} aria-label=${name} ?disabled=${isValid === false} @click=${onClick}>
      ${node.renderChild(child)}
    </button>
    <div class="hint">${validationErrors?.[0]}</div>
  `;
};
