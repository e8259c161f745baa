import { nothing } from 'lit';
import type { ToolErrorProps } from '../../core/props.js';
import type { Mountable } from '../../core/registry/types.js';
import { Card } from '../card.js';
import type { GenerativeHost, Installation } from '../options.js';
import { HostFunctions } from './functions.js';
import { tool } from './tool.js';
import { GeneratedView } from './view.js';

const REACH = [
  `What the code of ${tool.name} can reach. It can load from and send to these origins only.`,
  'It calls one of these functions of the page with `await Websandbox.connection.remote.<name>(args)`,',
  'which gives the result or throws.',
].join(' ');

function failure(host: GenerativeHost): Mountable<ToolErrorProps> {
  return {
    mount(parent) {
      const card = new Card(host, parent);
      return {
        update: ({ error }) =>
          error.kind === 'cancelled' ? card.say('uiUnfinished') : card.fail('uiFailed', error.message),
        destroy: () => card.remove(),
      };
    },
  };
}

/** Offers the agent `generateSandboxedUi`, and draws its calls. */
export function install(host: GenerativeHost): Installation {
  const { builtins } = host.conversation;
  const functions = new HostFunctions(host);
  let described: object[] = [];
  const undos = [
    builtins.registerFrontendTool({ ...tool, handler: () => 'UI generated' }),
    builtins.registerRenderTool({
      name: tool.name,
      render: { mount: (parent) => new GeneratedView(host, parent, functions) },
      renderError: failure(host),
    }),
    // The runtime's middleware repeats the call's arguments as this activity. A bare agent sends only the call.
    builtins.registerActivityRenderer({ activityType: 'open-generative-ui', render: () => nothing }),
    builtins.addContext({
      description: REACH,
      value: () => ({ origins: host.openGenerativeUI.allowedOrigins ?? [], functions: described }),
    }),
  ];
  return { undos, prepare: async () => void (described = await functions.describe()) };
}
