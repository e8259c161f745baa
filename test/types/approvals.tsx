import { input } from '@angular/core';
import type { ApprovalProps, CopilotChat } from 'copilot-chat-element';
import * as angular from 'copilot-chat-element/angular';
import * as react from 'copilot-chat-element/react';
import * as vue from 'copilot-chat-element/vue';
import * as z from 'zod';

declare const chat: CopilotChat;

type Rows = { table: string; count: number };
const parameters = z.object({ table: z.string(), count: z.number() });
const tool = { name: 'deleteRows', parameters, handler: () => 'Deleted' };

chat.registerFrontendTool({
  ...tool,
  needsApproval: async ({ count }) => count > 10 && `This deletes ${count.toFixed()} rows.`,
  renderApproval({ args, approve, decline }) {
    args satisfies Rows;
    void approve({ args: { ...args, count: 1 }, always: true }).then(({ error }) => error?.trim());
    // @ts-expect-error The count is a number.
    void approve({ args: { ...args, count: 'all' } });
    // @ts-expect-error A reason is a text.
    decline(1);
  },
  renderError({ error }) {
    // @ts-expect-error There is no such reason.
    return error.reason === 'refused';
  },
});
// @ts-expect-error The schema has no such field.
chat.registerFrontendTool({ ...tool, needsApproval: ({ rows }) => rows > 10 });
// @ts-expect-error A number is neither a verdict nor a reason.
chat.registerFrontendTool({ ...tool, needsApproval: ({ count }) => count });
// @ts-expect-error Only a function can give a reason.
chat.registerFrontendTool({ ...tool, needsApproval: 'Always' });
// @ts-expect-error The server decides which of its calls need approval.
chat.registerRenderTool({ name: 'charge', render: () => '', needsApproval: true });
chat.registerRenderTool({ name: 'charge', parameters, renderApproval: ({ args }) => args.count.toFixed() });

react.useFrontendTool({
  ...tool,
  needsApproval: ({ count }) => count > 10 && count.toFixed(),
  renderApproval: ({ args, approve }) => <button onClick={() => approve()}>{args.table.trim()}</button>,
});
// @ts-expect-error The schema has no such field.
react.useFrontendTool({ ...tool, needsApproval: ({ rows }) => rows > 10 });
react.useRenderTool({ name: 'charge', parameters, renderApproval: ({ args }) => args.count.toFixed() });

vue.useFrontendTool({
  ...tool,
  needsApproval: ({ count }) => count > 10 && count.toFixed(),
  renderApproval: ({ args }) => args.table.trim(),
});
// @ts-expect-error The schema has no such field.
vue.useFrontendTool({ ...tool, needsApproval: ({ rows }) => rows > 10 });

class RowsApproval {
  readonly approval = input.required<ApprovalProps<Rows>>();
}
class PlainCard {
  readonly toolCall = input.required<angular.AngularToolCall<Rows>>();
}
angular.registerFrontendTool({
  ...tool,
  needsApproval: ({ count }) => count > 10 && count.toFixed(),
  approvalComponent: RowsApproval,
});
// @ts-expect-error The schema has no such field.
angular.registerFrontendTool({ ...tool, needsApproval: ({ rows }) => rows > 10 });
// @ts-expect-error The component has no `approval` input.
angular.registerFrontendTool({ ...tool, approvalComponent: PlainCard });
