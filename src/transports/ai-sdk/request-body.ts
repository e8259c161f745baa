import type { Message, RunAgentInput } from '../../protocol/types.js';
import { isPartOfReply, replyIdOf } from './origin.js';
import type { UIMessage } from './types.js';
import { toUIMessages } from './ui-messages.js';

/**
 * The body that the SDK's `DefaultChatTransport` would post, with the browser's tools and context beside it.
 *
 * @param history The messages to send, activities included.
 * @param replaced The turn that an edit or a regeneration replaces.
 */
export function toRequestBody(
  input: RunAgentInput,
  history: readonly Message[],
  replaced: readonly Message[] = [],
): object {
  const messages = toUIMessages(history, input.resume);
  const tools = input.tools.map(({ name, description, parameters }) => [name, { description, parameters }]);
  return {
    ...input.forwardedProps,
    id: input.threadId,
    messages,
    ...triggerOf(messages.at(-1), replaced),
    tools: Object.fromEntries(tools),
    context: input.context,
  };
}

/** A route that stores its threads reads these two fields to find the message that is continued or replaced. */
function triggerOf(
  last: UIMessage | undefined,
  replaced: readonly Message[],
): { trigger: string; messageId?: string } {
  const [first] = replaced;
  if (last?.role === 'assistant') return { trigger: 'submit-message', messageId: last.id };
  if (first && isPartOfReply(first)) return { trigger: 'regenerate-message', messageId: replyIdOf(replaced) };
  return { trigger: 'submit-message', messageId: first?.id };
}
