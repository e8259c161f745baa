// Mounts the native chat through react-native-web, and finds its views by their roles and names.
import { type ReactNode, StrictMode } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { CopilotChat } from '../../../src/adapters/react-native/chat/index.js';
import { CopilotKitProvider, useAgent } from '../../../src/adapters/react-native/index.js';
import { ScriptedAgent } from '../../../src/testing/index.js';
import { afterTest, container, until } from './support.js';

interface Options {
  chat?: object;
  provider?: object;
  /** Called as a component's hooks. */
  useHooks?: () => void;
  /** Wraps the chat. */
  around?: (chat: ReactNode) => ReactNode;
}

const nameOf = (node: Element): string => node.getAttribute('aria-label') ?? node.textContent;

export async function mountChat(script, { chat, provider, useHooks, around }: Options = {}) {
  const agent = new ScriptedAgent(script);
  const screen = container();
  screen.style.cssText = 'display: flex; flex-direction: column; width: 360px; height: 560px';
  const root = createRoot(screen);
  afterTest(() => root.unmount());

  let snapshot: ReturnType<typeof useAgent>['agent'];
  function Observer() {
    snapshot = useAgent().agent;
    return null;
  }
  function Hooks() {
    useHooks?.();
    return null;
  }
  function render(props: object = {}) {
    const view = <CopilotChat {...chat} {...props} />;
    flushSync(() =>
      root.render(
        <StrictMode>
          <CopilotKitProvider agent={agent} {...provider}>
            <Observer />
            <Hooks />
            {around ? around(view) : view}
          </CopilotKitProvider>
        </StrictMode>,
      ),
    );
  }
  render();

  /** The list is inverted, so the newest turn comes first. */
  const all = (selector: string, name?: string) =>
    [...screen.querySelectorAll<HTMLElement>(selector)].filter(
      (node) => node.checkVisibility() && (name === undefined || nameOf(node).startsWith(name)),
    );
  const control = (name: string) =>
    all('[role=button], [role=checkbox], [role=radio], [role=link], [role=menuitem]', name)[0];
  const field = (name: string) => all('input, textarea', name)[0] as HTMLInputElement;

  async function press(name: string) {
    await until(() => control(name).ariaDisabled !== 'true');
    control(name).click();
    await Promise.resolve();
  }
  async function type(name: string, text: string) {
    const input = await until(() => field(name));
    Reflect.set(Object.getPrototypeOf(input), 'value', text, input);
    input.dispatchEvent(new Event('input', { bubbles: true }));
    await Promise.resolve();
  }
  async function send(text: string) {
    await type('Message', text);
    await press('Send');
  }
  const shows = (text: string) => screen.innerText.includes(text);
  const reads = (text: string) =>
    until(() => {
      if (shows(text)) return true;
      throw new Error(`"${text}" is not in: ${screen.innerText}`);
    });

  await until(() => snapshot.status === 'idle' || snapshot.status === 'waiting');
  const unmount = () => root.unmount();
  return {
    agent,
    screen,
    all,
    control,
    field,
    press,
    type,
    send,
    shows,
    reads,
    render,
    unmount,
    host: () => snapshot,
  };
}
