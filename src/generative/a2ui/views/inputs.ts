import { isSafeRegex } from '@a2ui/web_core/v0_9';
import { html } from 'lit';
import { live } from 'lit/directives/live.js';
import { label } from '../../labels.js';
import { asText } from '../../text.js';
import { inputOf, renderField, visibleProblem } from './field.js';
import type { ComponentHost, Props, View } from './types.js';

const INPUT_TYPES = { shortText: 'text', number: 'number', obscured: 'password' };

/** A pattern that is invalid, or that could freeze the page, is ignored. So is an empty field, as in HTML. */
function breaksPattern(text: string, pattern: string | undefined): boolean {
  if (!text || !pattern || !isSafeRegex(pattern)) return false;
  try {
    return !new RegExp(pattern).test(text);
  } catch {
    return false;
  }
}

const numberOrEmpty = (text: string): number | '' => (text === '' ? '' : Number(text));

const TextField: View<'TextField'> = (props, node, name) => {
  const { variant = 'shortText', validationErrors } = props;
  const { numberText } = node.state;
  const isTypedNumber = variant === 'number' && numberOrEmpty(numberText) === (props.value as unknown);
  const text = isTypedNumber ? numberText : asText(props.value);
  const constraintError = breaksPattern(text, props.validationRegexp)
    ? label(node.host, 'uiWrongFormat')
    : undefined;
  const problems = { validationErrors, constraintError };
  const isInvalid = visibleProblem(problems, node) !== undefined;

  const onInput = (event: Event): void => {
    const { value } = inputOf(event);
    if (variant === 'number') node.setState({ numberText: value });
    // The catalog types the value as a string, but the agent and the `numeric` check expect a number.
    props.setValue((variant === 'number' ? numberOrEmpty(value) : value) as string);
  };
  // A field that is not bound to the data has nowhere to write, so its text is left as it was typed.
  const isBound = typeof node.context.componentModel.properties.value === 'object';
  const value = isBound ? live(text) : text;

  // Without autocomplete="off", a password manager would offer the page's own secrets to the agent's form.
  const control =
    variant === 'longText'
      ? html`<textarea
          rows="3"
          aria-label=${name}
          aria-invalid=${isInvalid}
          .value=${value}
          @input=${onInput}
        ></textarea>`
      : html`<input
          type=${INPUT_TYPES[variant]}
          step="any"
          autocomplete=${variant === 'obscured' ? 'new-password' : 'off'}
          aria-label=${name}
          aria-invalid=${isInvalid}
          .value=${value}
          @input=${onInput}
        />`;
  return renderField(problems, node, html`<label><span>${asText(props.label)}</span>${control}</label>`);
};

const CheckBox: View<'CheckBox'> = (props, node, name) => {
  const control = html`<label class="option">
    <input
      type="checkbox"
      aria-label=${name}
      .checked=${Boolean(props.value)}
      @change=${(event: Event) => props.setValue(inputOf(event).checked)}
    />
    ${asText(props.label)}
  </label>`;
  return renderField(props, node, control);
};

/** Each is a multiple of the next, so a finer step reaches all that a coarser one does. */
const SLIDER_STEPS = [1, 0.5, 0.1, 0.05, 0.01];

/** Removes the noise of binary fractions, as in 0.30000000000000004. */
const rounded = (number: number): number => Number(number.toPrecision(12));

/** A2UI gives a slider no step. This is the coarsest that reaches both its value and its end. */
function sliderStep(min: number, max: number, value: number): number {
  if (max - min <= 1) return rounded((max - min) / 100);
  const stops = [max, value].filter(Number.isFinite);
  const reachesAll = (step: number) => stops.every((stop) => Number.isInteger(rounded((stop - min) / step)));
  return SLIDER_STEPS.find(reachesAll) ?? SLIDER_STEPS.at(-1)!;
}

const Slider: View<'Slider'> = (props, node, name) => {
  const { min = 0, max } = props;
  const value = asText(props.value ?? min);
  const step = Math.min(sliderStep(min, max, Number(value)), node.state.sliderStep);
  const onInput = (event: Event): void => {
    node.setState({ sliderStep: step });
    props.setValue(inputOf(event).valueAsNumber);
  };
  const control = html`<label>
    <span>${asText(props.label)} <span aria-hidden="true">${value}</span></span>
    <input
      type="range"
      aria-label=${name}
      min=${min}
      max=${max}
      step=${step}
      .value=${value}
      @input=${onInput}
    />
  </label>`;
  return renderField(props, node, control);
};

type DateInputType = 'date' | 'time' | 'datetime-local';

function dateInputType({ enableDate, enableTime }: Props<'DateTimeInput'>): DateInputType {
  if (!enableTime) return 'date';
  return enableDate ? 'datetime-local' : 'time';
}

/** Returns the part of an ISO 8601 value that an input of this type takes. Such texts sort in order of time. */
function toInputValue(value: unknown, type: DateInputType, defaultTime = '00:00'): string {
  const date = /^\d{4}-\d\d-\d\d/.exec(asText(value))?.[0] ?? '';
  const time = /(?:^|T)(\d\d:\d\d)/.exec(asText(value))?.[1] ?? '';
  if (type === 'date') return date;
  if (type === 'time') return time;
  return date && `${date}T${time || defaultTime}`;
}

/** A date, a time or both, as the chat's locale writes them. Without a locale they stay in ISO order. */
function inWords(value: string, locale: string | undefined): string {
  const hasDate = value.includes('-');
  const hasTime = value.includes(':');
  // Reading and writing in UTC keeps the very date and time that were given.
  const date = new Date(`${hasDate ? '' : '1970-01-01T'}${value}${hasTime ? '' : 'T00:00'}Z`);
  if (!locale || Number.isNaN(date.getTime())) return value.replace('T', ' ');
  const dateStyle = hasDate ? 'medium' : undefined;
  const timeStyle = hasTime ? 'short' : undefined;
  return new Intl.DateTimeFormat(locale, { dateStyle, timeStyle, timeZone: 'UTC' }).format(date);
}

function rangeError(node: ComponentHost, value: string, min: string, max: string): string | undefined {
  if (!value) return undefined;
  if (min && value < min)
    return label(node.host, 'uiTooEarly', { min: inWords(min, node.host.labels.locale) });
  if (max && value > max)
    return label(node.host, 'uiTooLate', { max: inWords(max, node.host.labels.locale) });
  return undefined;
}

const DateTimeInput: View<'DateTimeInput'> = (props, node, name) => {
  const type = dateInputType(props);
  const value = toInputValue(props.value, type);
  const min = toInputValue(props.min, type);
  const max = toInputValue(props.max, type, '23:59');
  const problems = {
    validationErrors: props.validationErrors,
    constraintError: rangeError(node, value, min, max),
  };
  const onChange = (event: Event): void => {
    const input = inputOf(event);
    // A half-typed date reads as empty. Writing that back would wipe the parts that have been typed.
    if (!input.validity.badInput) props.setValue(input.value);
  };

  const control = html`<label>
    <span>${asText(props.label)}</span>
    <input
      type=${type}
      aria-label=${name}
      aria-invalid=${visibleProblem(problems, node) !== undefined}
      min=${min}
      max=${max}
      .value=${value}
      @change=${onChange}
    />
  </label>`;
  return renderField(problems, node, control);
};

export const inputs = { TextField, CheckBox, Slider, DateTimeInput };
