import type { CopilotChat } from 'copilot-chat-element';
import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { CONTROLS, readControl, type Control, type ControlValue } from './controls.js';

export function controlsPanel(
  chat: CopilotChat | undefined,
  onChange: (control: Control, value: ControlValue) => void,
): TemplateResult {
  const rows = CONTROLS.map((control) => {
    const value = chat ? readControl(chat, control) : '';
    return html`
      <label class="control">
        <span><code>${control.attribute}</code><small>${control.about}</small></span>
        ${field(control, value, (newValue) => onChange(control, newValue))}
      </label>
    `;
  });
  return html`<div class="controls">${rows}</div>`;
}

function field(
  { input, example = '' }: Control,
  value: ControlValue,
  onChange: (value: ControlValue) => void,
): TemplateResult {
  const change = (event: Event): void => {
    const target = event.target as HTMLInputElement;
    onChange(input === 'switch' ? target.checked : target.value.trim());
  };
  if (input === 'switch') {
    return html`<input type="checkbox" role="switch" .checked=${live(value === true)} @change=${change} />`;
  }
  if (input === 'text') return html`<input .value=${value} placeholder=${example} @change=${change} />`;
  const selected = value || input[0];
  return html`<select @change=${change}>
    ${input.map((option) => html`<option .selected=${live(option === selected)}>${option}</option>`)}
  </select>`;
}
