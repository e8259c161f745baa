// What a framework supplies so that the suites of the registry and of the commands can run on it.
import { ScriptedAgent } from '../../../src/testing/index.js';
import { container, until } from './support.js';

/** A registry method, its config, and the component to draw: a `.probe` button that shows `text` and calls `act`. */
export interface Registration {
  method: string;
  config: object;
  text?: (props: any) => string;
  act?: (props: any) => unknown;
}

/** What the framework's own `useAgent` and `useThreads` give now, with refs and signals unwrapped. */
export interface Handles {
  agent: any;
  threads: any;
}

export interface HostApp {
  /** Mounts a provider, a chat, and an `<output>` in which the framework draws `view`. */
  (
    parent: HTMLElement,
    options: object,
    registrations: Registration[],
    view: (handles: Handles) => unknown,
  ): Promise<{
    now(): Handles;
    /** Unmounts the component that made the registrations. */
    unregister(): Promise<unknown>;
  }>;
}

export async function startApp(
  mount: HostApp,
  script,
  { options = {}, registrations = [] as Registration[], view = (_: Handles): unknown => '' } = {},
) {
  const server = new ScriptedAgent(script);
  const parent = container();
  const app = await mount(parent, { agent: server, ...options }, registrations, view);
  const chat = parent.querySelector('copilot-chat')!;
  await until(() => chat.threadId === app.now().agent.threadId && app.now().agent.status === 'idle');
  return { ...app, server, chat, send: (text) => app.now().agent.send(text) };
}

/** The names of an object's methods, with those of its classes up to `base`. */
export function methodsOf(object: object, base: object = Object.prototype): string[] {
  if (object === base) return [];
  const own = Object.entries(Object.getOwnPropertyDescriptors(object))
    .filter(([name, { value }]) => typeof value === 'function' && name !== 'constructor')
    .map(([name]) => name);
  return [...own, ...methodsOf(Object.getPrototypeOf(object), base)];
}

/** The name of React's hook, and of Vue's composable, for a method of the registry. */
export const hookFor = (method: string): string =>
  ({
    registerInterruptRenderer: 'useInterrupt',
    addSuggestions: 'useConfigureSuggestions',
    addContext: 'useAgentContext',
  })[method] ?? method.replace('register', 'use');
