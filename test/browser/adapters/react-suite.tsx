// Runs the shared suites on React. The test files for React 18 and 19 call it.
import { createContext, createElement, useContext, useEffect, useRef } from 'react';
import * as api from '../../../src/adapters/react/index.js';
import { chatPropsSuite } from './chat-props-suite.js';
import { commandsSuite } from './commands-suite.js';
import { hooksSuite } from './hooks-suite.js';
import { reactCardsSuite } from './react-cards-suite.js';
import { reactHost } from './react-host.js';
import { reactOnlySuite } from './react-only-suite.js';
import { rootIn } from './react-root.js';
import { registrySuite } from './registry-suite.js';
import { life, toolCallSuite } from './tool-call-suite.js';
import { useAgentSuite } from './use-agent-suite.js';

const { CopilotChat, CopilotKitProvider, useFrontendTool, useHumanInTheLoop, useRenderTool } = api;
const HOOKS = {
  renderTool: useRenderTool,
  frontendTool: useFrontendTool,
  humanInTheLoop: useHumanInTheLoop,
  context: api.useAgentContext,
};
const Theme = createContext('');

const cardOf = (text) =>
  text &&
  function Card(props) {
    const input = useRef(null);
    const theme = useContext(Theme);
    useEffect(() => (life.alive++, () => void life.alive--), []);
    return (
      <div className="card" title={theme}>
        <output>{text(props)}</output>
        <input ref={input} />
        <button onClick={() => props.respond?.(input.current.value)} />
      </div>
    );
  };

const approvalOf = (text) =>
  text &&
  function Approval(props) {
    return (
      <button className="approval" title={useContext(Theme)} onClick={() => props.approve()}>
        {text(props)}
      </button>
    );
  };

function Owner({ kind, config: { text, errorText, approvalText, ...config } }) {
  HOOKS[kind]({
    ...config,
    render: cardOf(text),
    renderError: cardOf(errorText),
    renderApproval: approvalOf(approvalText),
  });
  return null;
}

export function reactSuite() {
  toolCallSuite(async (parent, options) => {
    const render = rootIn(parent);
    const owners = new Set();
    let [theme, keys] = ['light', 0];
    const draw = () =>
      render(
        <CopilotKitProvider {...options}>
          {[...owners]}
          <Theme.Provider value={theme}>
            <CopilotChat />
          </Theme.Provider>
        </CopilotKitProvider>,
      );
    await draw();
    return {
      setTheme: (value) => ((theme = value), draw()),
      async add(kind, config) {
        const owner = <Owner key={keys++} kind={kind} config={config} />;
        owners.add(owner);
        await draw();
        return () => (owners.delete(owner), draw());
      },
    };
  });

  chatPropsSuite((parent) => {
    const render = rootIn(parent);
    return (props, { slots = [], provider } = {}) => {
      const children = slots.map((name) => (
        <p key={name} slot={name}>
          {name}
        </p>
      ));
      const element = <CopilotChat {...props}>{children}</CopilotChat>;
      return render(provider ? <CopilotKitProvider {...provider}>{element}</CopilotKitProvider> : element);
    };
  });

  const framework = {
    api,
    h: createElement,
    read: (value) => value,
    mount(parent, options, setup) {
      const App = () => setup()();
      return rootIn(parent)(
        <CopilotKitProvider {...options}>
          <App />
        </CopilotKitProvider>,
      );
    },
  };
  hooksSuite(framework);
  useAgentSuite(framework);
  registrySuite(reactHost);
  commandsSuite(reactHost);
  reactCardsSuite();
  reactOnlySuite();
}
