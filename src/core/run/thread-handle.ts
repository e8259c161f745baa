import { toPlain } from '../../util/json.js';
import { checkContent } from '../content.js';
import type { AgentHandle } from '../props.js';
import type { Thread } from '../threads/thread.js';
import type { RunContext } from './run-context.js';

/**
 * The `agent` that a handler gets. A handler may outlive its thread's time on screen, and by then the conversation
 * may belong to another user. So it reaches the conversation only while its own thread is the open one.
 */
export function threadHandle(thread: Thread, context: RunContext): AgentHandle {
  const ifOpen = (): AgentHandle | undefined => (context.isOpen(thread) ? context.agent : undefined);
  return {
    agentId: context.agent.agentId,
    threadId: thread.id,
    get messages() {
      return ifOpen()?.messages ?? thread.transcript.messages;
    },
    get state() {
      return ifOpen()?.state ?? thread.state;
    },
    get status() {
      return ifOpen()?.status ?? 'idle';
    },
    setState: (state) => thread.setState(toPlain(state) ?? {}),
    async send(content) {
      const agent = ifOpen();
      if (agent) await agent.send(content);
      else thread.draft.restore([checkContent(content)]);
    },
    run: async (options) => ifOpen()?.run(options),
    stop: () => ifOpen()?.stop(),
  };
}
