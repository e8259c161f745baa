import { ContextConsumer, ContextProvider, createContext } from '@lit/context';
import { html, LitElement } from 'lit';
import { RegistryController } from '../../../src/index.js';
import { life, toolCallSuite } from './tool-call-suite.js';

const themeContext = createContext<string>('theme');
const METHODS = {
  renderTool: 'registerRenderTool',
  frontendTool: 'registerFrontendTool',
  humanInTheLoop: 'registerHumanInTheLoop',
  context: 'addContext',
};
let tags = 0;

function define(element) {
  customElements.define(`lit-host-${tags++}`, element);
  return element;
}

const cardOf = (text) =>
  text &&
  define(
    class extends LitElement {
      static properties = { toolCall: {} };
      declare toolCall;
      theme = new ContextConsumer(this, { context: themeContext, subscribe: true });

      createRenderRoot() {
        this.addController({ hostConnected: () => life.alive++, hostDisconnected: () => life.alive-- });
        return this;
      }

      render() {
        const respond = () => this.toolCall.respond?.(this.querySelector('input').value);
        return html`<div class="card" title=${this.theme.value}>
          <output>${text(this.toolCall)}</output><input /><button @click=${respond}></button>
        </div>`;
      }
    },
  );

const approvalOf = (text) =>
  text &&
  define(
    class extends LitElement {
      static properties = { approval: {} };
      declare approval;
      theme = new ContextConsumer(this, { context: themeContext, subscribe: true });

      createRenderRoot() {
        return this;
      }

      render() {
        const approve = () => this.approval.approve();
        const label = text(this.approval);
        return html`<button class="approval" title=${this.theme.value} @click=${approve}>${label}</button>`;
      }
    },
  );

describe('plain Lit', () => {
  toolCallSuite(async (parent, { threadId, suggestions, ...options }) => {
    const theme = new ContextProvider(parent, { context: themeContext, initialValue: 'light' });
    const provider = parent.appendChild(Object.assign(document.createElement('copilot-provider'), options));
    provider.append(Object.assign(document.createElement('copilot-chat'), { threadId, suggestions }));
    return {
      setTheme: (value) => theme.setValue(value),
      async add(kind, { text, errorText, approvalText, ...config }) {
        const cards = {
          render: cardOf(text),
          renderError: cardOf(errorText),
          renderApproval: approvalOf(approvalText),
        };
        const Owner = define(
          class extends LitElement {
            tools = new RegistryController(this, (registry) =>
              registry[METHODS[kind]]({ ...config, ...cards }),
            );
          },
        );
        const owner = provider.appendChild(new Owner());
        return async () => owner.remove();
      },
    };
  });
});
