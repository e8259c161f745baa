import { html, nothing } from 'lit';
import { newId } from '../../../util/ids.js';
import { label } from '../../labels.js';
import { asText } from '../../text.js';
import { inputOf, renderField } from './field.js';
import type { ComponentHost, View } from './types.js';

const groupNames = new WeakMap<ComponentHost, string>();

/**
 * Gives each picker, in every row of a template, a radio group of its own. A `<form>` would do that too, but Chromium
 * takes quadratic time to add controls to one.
 */
function groupName(node: ComponentHost): string {
  const name = groupNames.get(node) ?? newId();
  groupNames.set(node, name);
  return name;
}

function renderFilter(node: ComponentHost): unknown {
  return html`<input
    type="search"
    aria-label=${label(node.host, 'uiFilter')}
    placeholder=${label(node.host, 'uiFilter')}
    @input=${(event: Event) => node.setState({ filter: inputOf(event).value })}
  />`;
}

export const ChoicePicker: View<'ChoicePicker'> = (props, node, name) => {
  const chosen = new Set<unknown>([props.value ?? []].flat());
  const type = props.variant === 'multipleSelection' ? 'checkbox' : 'radio';
  const filter = node.state.filter.toLowerCase();
  const onChange = (): void => {
    const checked = [...node.querySelectorAll<HTMLInputElement>('.option :checked')];
    props.setValue(checked.map(({ value }) => value));
  };

  const options = props.options.map(
    (option) =>
      html`<label class="option" ?hidden=${!asText(option.label).toLowerCase().includes(filter)}>
        <input
          type=${type}
          name=${groupName(node)}
          value=${option.value}
          .checked=${chosen.has(option.value)}
        />
        ${asText(option.label)}
      </label>`,
  );
  const control = html`<fieldset aria-label=${name}>
    <legend>${asText(props.label)}</legend>
    ${props.filterable ? renderFilter(node) : nothing}
    <div class=${props.displayStyle ?? ''} @change=${onChange}>${options}</div>
  </fieldset>`;
  return renderField(props, node, control);
};
