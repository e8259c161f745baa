import { ToolCallStatus, type CopilotChat } from 'copilot-chat-element';
import { html } from 'lit';
import * as z from 'zod';

declare const chat: CopilotChat;

const parameters = z.object({ city: z.string(), days: z.number().default(1) });

chat.registerRenderTool({
  name: 'getWeather',
  parameters,
  render(call) {
    // @ts-expect-error The schema has no such field.
    void call.parameters.town;
    // @ts-expect-error Only a question can be answered.
    void call.respond;

    if (call.status === ToolCallStatus.InProgress) {
      call.parameters.city satisfies string | undefined;
      call.result satisfies undefined;
      // @ts-expect-error The city may not have streamed in yet.
      call.parameters.city satisfies string;
    } else if (call.status === 'executing') {
      call.parameters satisfies { city: string; days: number };
      call.result satisfies undefined;
    } else {
      call.status satisfies 'complete';
      call.args satisfies { city: string; days: number };
      call.result satisfies string;
    }
    return html`${call.parameters.city}`;
  },
  renderError: ({ error }) => error.kind satisfies 'failed' | 'cancelled',
});

chat.registerHumanInTheLoop({
  name: 'confirm',
  description: 'Ask first',
  parameters,
  render(call) {
    // @ts-expect-error There is nothing to answer until the status is `executing`.
    void call.respond('yes');
    if (call.status === 'executing') call.respond('yes') satisfies Promise<void>;
    else call.respond satisfies undefined;
    return call.description;
  },
});

chat.registerFrontendTool({
  name: 'showCity',
  description: 'Show a city',
  parameters,
  handler(args, { signal }) {
    args satisfies { city: string; days: number };
    signal satisfies AbortSignal;
    // @ts-expect-error The schema has no such field.
    return args.town;
  },
});

// A frontend tool needs no handler.
chat.registerFrontendTool({ name: 'showCity', description: 'Show a city' });

// @ts-expect-error The status is read only.
chat.status = 'idle';

document.createElement('copilot-chat').addEventListener('copilot-error', ({ detail }) => {
  detail.message satisfies string;
  // @ts-expect-error The detail has no such field.
  void detail.text;
});
