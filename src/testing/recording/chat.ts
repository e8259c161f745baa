// How the recorder and the replay find their way around a chat.
import type { Act } from '../../core/interceptor.js';
import type { AgentHandle } from '../../core/props.js';
import type { BrowserTool } from '../../core/registry/registry.js';
import { leafParts } from '../../core/view-model/leaf-parts.js';
import type { CardPart, Turn } from '../../core/view-model/types.js';
import type { Conversation } from '../../headless/conversation.js';

/** A `<copilot-chat>` element or a `Conversation`. */
export type Chat = Pick<AgentHandle, 'status' | 'send'>;

export function conversationOf(chat: Chat): Conversation {
  const conversation = 'conversation' in chat ? chat.conversation : chat;
  if ('intercept' in Object(conversation)) return conversation as Conversation;
  throw new TypeError('Pass a <copilot-chat> element that has been defined, or a Conversation.');
}

/** A turn's cards, in order, whether or not they are folded into groups. */
export function cardsOf(turn: Turn | undefined): CardPart[] {
  const parts = leafParts(turn?.parts ?? []);
  return parts.filter(
    (part) => part.type === 'toolCall' || part.type === 'interrupt' || part.type === 'activity',
  );
}

/** The card, or its approval, if that has the act's method now. An answered question has none. */
export function ownerOfMethod(
  card: CardPart | undefined,
  { name, ofApproval }: Pick<Act, 'name' | 'ofApproval'>,
): object | undefined {
  const owner: object | undefined = ofApproval && card ? Reflect.get(card, 'approval') : card;
  return owner && Reflect.get(owner, name) ? owner : undefined;
}

/** The host's tools for this conversation's agent, and those that generative UI adds. */
export function browserToolsOf(conversation: Conversation): BrowserTool[] {
  const { registry, builtins, agentId } = conversation;
  const tools = [...registry.all('tool'), ...builtins.all('tool')];
  return tools.filter(({ config }) => !config.agentId || config.agentId === agentId);
}
