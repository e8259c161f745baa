import { isSafeRegex } from '@a2ui/web_core/v0_9';
import { html, nothing } from 'lit';
import { label } from '../../labels.js';
import { asText } from '../../text.js';
import type { BasicNode } from '../node.js';
import type { Views } from '../props.js';

interface Checked {
  validationErrors?: string[];
}

const input = (event: Event): HTMLInputElement => event.target as HTMLInputElement;

/** The first check that fails, once the field has been visited: an empty form does not begin by scolding. */
function problem({ validationErrors }: Checked, node: BasicNode): string | undefined {
  return node.local.touched ? validationErrors?.[0] : undefined;
}

function field(props: Checked, node: BasicNode, control: unknown): unknown {
  const touch = (): void => node.remember({ touched: true });
  return html`<div @change=${touch} @focusout=${touch}>${control}</div>
    <div class="problem" aria-live="polite">${problem(props, node)}</div>`;
}

/** The part of an ISO 8601 value that an input of this type takes. */
function dateTimePart(value: unknown, type: string): string {
  const date = /^\d{4}-\d\d-\d\d/.exec(asText(value))?.[0] ?? '';
  const time = /(?:^|T)(\d\d:\d\d)/.exec(asText(value))?.[1] ?? '';
  return type === 'date' ? date : type === 'time' ? time : date && `${date}T${time || '00:00'}`;
}

export const controls: Views<
  'Button' | 'TextField' | 'CheckBox' | 'ChoicePicker' | 'Slider' | 'DateTimeInput'
> = {
  Button: ({ child, variant, action, isValid, validationErrors }, node, name) => html`
    <button class=${variant ?? ''} aria-label=${name} ?disabled=${isValid === false} @click=${() => action()}>
      ${node.child(child)}
    </button>
    <div class="hint">${validationErrors?.[0]}</div>
  `,

  TextField(props, node, name) {
    const value = asText(props.value);
    const invalid = problem(props, node) !== undefined;
    const write = (event: Event): void => props.setValue(input(event).value);
    const type = props.variant === 'number' ? 'number' : props.variant === 'obscured' ? 'password' : 'text';
    const pattern =
      props.validationRegexp && isSafeRegex(props.validationRegexp) ? props.validationRegexp : nothing;
    // Without autocomplete="off", a password manager would offer the page's own secrets to the agent's form.
    const control =
      props.variant === 'longText'
        ? html`<textarea
            rows="3"
            aria-label=${name}
            aria-invalid=${invalid}
            .value=${value}
            @input=${write}
          ></textarea>`
        : html`<input
            type=${type}
            step="any"
            autocomplete=${type === 'password' ? 'new-password' : 'off'}
            pattern=${pattern}
            aria-label=${name}
            aria-invalid=${invalid}
            .value=${value}
            @input=${write}
          />`;
    return field(props, node, html`<label><span>${asText(props.label)}</span>${control}</label>`);
  },

  CheckBox: (props, node, name) =>
    field(
      props,
      node,
      html`<label class="option">
        <input
          type="checkbox"
          aria-label=${name}
          .checked=${Boolean(props.value)}
          @change=${(event: Event) => props.setValue(input(event).checked)}
        />
        ${asText(props.label)}
      </label>`,
    ),

  ChoicePicker(props, node, name) {
    const chosen: unknown[] = [props.value ?? []].flat();
    const many = props.variant === 'multipleSelection';
    const filter = node.local.filter.toLowerCase();
    const choose = (): void => {
      const boxes = [...node.querySelectorAll<HTMLInputElement>('.option :checked')];
      props.setValue(boxes.map(({ value }) => value));
    };
    const search = html`<input
      type="search"
      aria-label=${label(node.host, 'uiFilter')}
      placeholder=${label(node.host, 'uiFilter')}
      @input=${(event: Event) => node.remember({ filter: input(event).value })}
    />`;
    // The form is what makes these radio buttons a group of their own, in every row of a template.
    return field(
      props,
      node,
      html`<fieldset aria-label=${name}>
        <legend>${asText(props.label)}</legend>
        ${props.filterable ? search : nothing}
        <form
          class=${props.displayStyle ?? ''}
          @change=${choose}
          @submit=${(event: Event) => event.preventDefault()}
        >
          ${props.options.map(
            (option) =>
              html`<label class="option" ?hidden=${!asText(option.label).toLowerCase().includes(filter)}>
                <input
                  type=${many ? 'checkbox' : 'radio'}
                  name="choice"
                  value=${option.value}
                  .checked=${chosen.includes(option.value)}
                />
                ${asText(option.label)}
              </label>`,
          )}
        </form>
      </fieldset>`,
    );
  },

  Slider(props, node, name) {
    const { min = 0, max } = props;
    const value = asText(props.value ?? min);
    return field(
      props,
      node,
      html`<label>
        <span>${asText(props.label)} <span aria-hidden="true">${value}</span></span>
        <input
          type="range"
          aria-label=${name}
          min=${min}
          max=${max}
          step=${max - min > 1 ? 1 : (max - min) / 100}
          .value=${value}
          @input=${(event: Event) => props.setValue(input(event).valueAsNumber)}
        />
      </label>`,
    );
  },

  DateTimeInput(props, node, name) {
    const type = props.enableTime ? (props.enableDate ? 'datetime-local' : 'time') : 'date';
    return field(
      props,
      node,
      html`<label>
        <span>${asText(props.label)}</span>
        <input
          type=${type}
          aria-label=${name}
          aria-invalid=${problem(props, node) !== undefined}
          min=${dateTimePart(props.min, type)}
          max=${dateTimePart(props.max, type)}
          .value=${dateTimePart(props.value, type)}
          @change=${(event: Event) => input(event).validity.badInput || props.setValue(input(event).value)}
        />
      </label>`,
    );
  },
};
