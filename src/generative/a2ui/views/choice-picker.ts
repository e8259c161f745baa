import { html, nothing } from 'lit';
import { label } from '../../labels.js';
import { asText } from '../../text.js';
import { inputOf, renderField } from './field.js';
import type { ComponentHost, View } from './types.js';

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
        <input type=${type} name="choice" value=${option.value} .checked=${chosen.has(option.value)} />
        ${asText(option.label)}
      </label>`,
  );
  // The form is what makes these radio buttons a group of their own, in every row of a template.
  const control = html`<fieldset aria-label=${name}>
    <legend>${asText(props.label)}</legend>
    ${props.filterable ? renderFilter(node) : nothing}
    <form
      class=${props.displayStyle ?? ''}
      @change=${onChange}
      @submit=${(event: Event) => event.preventDefault()}
    >
      ${options}
    </form>
  </fieldset>`;
  return renderField(props, node, control);
};
