import { ChangeDetectionStrategy, Input, input, isSignal, signal } from '@angular/core';
import * as api from '../../../src/adapters/angular/index.js';
import { component } from './angular-app.js';
import type { HostApp, Registration } from './host-app.js';
import { settle } from './support.js';

const FUNCTIONS = { registerRenderTool: 'registerRenderToolCall', addContext: 'connectAgentContext' };

/** The input through which each kind of component gets its props, if it is not `toolCall`. */
const INPUTS = {
  registerComponent: 'city',
  registerInterruptRenderer: 'interrupt',
  registerActivityRenderer: 'activity',
  registerMessageRenderer: 'turn',
  registerCodeRenderer: 'block',
  registerLinkRenderer: 'link',
  registerGroupRenderer: 'group',
};

function probeOf({ method, text, act }: Registration) {
  const name = INPUTS[method] ?? 'toolCall';
  // A component tool has an input for each argument.
  const props = method === 'registerComponent' ? `{ ${name}: ${name}() }` : `${name}()`;
  const template = `<button class="probe" (click)="act(${props})">{{ text(${props}) }}</button>`;
  const Probe = component(template, () => ({ [name]: input(), text, act }));
  Input({ isSignal: true } as Input)(Probe.prototype, name);
  return Probe;
}

function register(registration: Registration) {
  const { method, config, text } = registration;
  // Angular has no function for suggestions. Its template binds them.
  if (method === 'addSuggestions') return;
  const drawing = text && { component: probeOf(registration), args: config.parameters };
  api[FUNCTIONS[method] ?? method]({ ...config, ...drawing });
}

const unwrapped = (signals) =>
  new Proxy(signals, { get: (_, name) => (isSignal(signals[name]) ? signals[name]() : signals[name]) });

export const angularHost =
  (bootstrap): HostApp =>
  async (parent, options, registrations, view) => {
    const isRegistered = signal(true);
    const suggestions = registrations.find(({ method }) => method === 'addSuggestions')?.config.suggestions;
    const Owner = component('', () => registrations.forEach(register), { selector: 'app-owner' });
    const template = `@if (isRegistered()) { <app-owner /> }
      <output>{{ view() }}</output><copilot-chat [suggestions]="suggestions" />`;
    let handles;
    function setup() {
      handles = { agent: unwrapped(api.injectAgent()), threads: unwrapped(api.injectThreads()) };
      return { isRegistered, suggestions, view: () => String(view(handles)) };
    }
    // With `OnPush`, only a signal can make the view follow.
    const metadata = { imports: [Owner], changeDetection: ChangeDetectionStrategy.OnPush };
    await bootstrap([api.provideCopilotKit(options)], template, setup, metadata, parent);
    return {
      now: () => handles,
      async unregister() {
        isRegistered.set(false);
        await settle();
      },
    };
  };
