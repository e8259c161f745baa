import { nothing } from 'lit';
import type { ToolErrorProps } from '../../core/props.js';
import type { Mountable } from '../../core/registry/types.js';
import { Container } from '../container.js';
import type { GenerativeHost, Installation } from '../options.js';
import { SandboxFunctions } from './functions.js';
import { Outcomes } from './outcomes.js';
import { tool } from './tool.js';
import { GeneratedView } from './view.js';

const CAPABILITIES_DESCRIPTION = [
  `What the code of ${tool.name} can reach. It can load from and send to these origins only.`,
  'It calls one of these functions of the page with `await Websandbox.connection.remote.<name>(args)`,',
  'which gives the result or throws.',
].join(' ');

function errorRenderer(host: GenerativeHost): Mountable<ToolErrorProps> {
  return {
    mount(parent) {
      const container = new Container(host, parent);
      return {
        update({ error }) {
          if (error.kind === 'cancelled') container.showNote('uiUnfinished');
          else container.showError('uiFailed', error.message);
        },
        destroy: () => container.remove(),
      };
    },
  };
}

/** Offers the agent `generateSandboxedUi`, and draws its calls. */
export function install(host: GenerativeHost): Installation {
  const { builtins } = host.conversation;
  const functions = new SandboxFunctions(host);
  const outcomes = new Outcomes(host);
  let functionDescriptions: object[] = [];
  const undos = [
    builtins.registerFrontendTool({
      ...tool,
      handler: (_args, { toolCall, signal }) => outcomes.resultOf(toolCall.id, signal),
    }),
    builtins.registerRenderTool({
      name: tool.name,
      render: { mount: (parent) => new GeneratedView(host, parent, functions, outcomes) },
      renderError: errorRenderer(host),
    }),
    // The runtime's middleware repeats the call's arguments as this activity. A bare agent sends only the call.
    builtins.registerActivityRenderer({ activityType: 'open-generative-ui', render: () => nothing }),
    builtins.addContext({
      description: CAPABILITIES_DESCRIPTION,
      value: () => ({ origins: host.openGenerativeUI.allowedOrigins ?? [], functions: functionDescriptions }),
    }),
  ];
  return {
    undos,
    async prepare() {
      functionDescriptions = await functions.describe();
    },
  };
}
