import * as api from '../../../src/adapters/react/index.js';
import { hookFor, type HostApp } from './host-app.js';
import { rootIn } from './react-root.js';

const probeOf = ({ text, act }) =>
  function Probe(props) {
    return (
      <button className="probe" onClick={() => act(props)}>
        {text(props)}
      </button>
    );
  };

export const reactHost: HostApp = async (parent, options, registrations, view) => {
  const render = rootIn(parent);
  let handles;

  function Owner() {
    for (const { method, config, text, act } of registrations)
      api[hookFor(method)](text ? { ...config, render: probeOf({ text, act }) } : config);
    return null;
  }

  function View() {
    handles = { agent: api.useAgent().agent, threads: api.useThreads() };
    return <output>{String(view(handles))}</output>;
  }

  const draw = (isRegistered) =>
    render(
      <api.CopilotKitProvider {...options}>
        {isRegistered && <Owner />}
        <View />
        <api.CopilotChat />
      </api.CopilotKitProvider>,
    );
  await draw(true);
  return { now: () => handles, unregister: () => draw(false) };
};
