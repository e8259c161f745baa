import type { Conversation } from '../../headless/conversation.js';
import type { Message } from '../../protocol/types.js';
import { cardsOf, ownerOfMethod } from './chat.js';
import type { ActEntry } from './format.js';

type Method = (...args: unknown[]) => unknown;

/** The object whose method an act calls. It is `undefined` while the chat has no such turn or open question. */
export function targetOf(conversation: Conversation, act: ActEntry): object | undefined {
  const { turn, card } = act;
  if (turn === undefined) return conversation;
  if (card === undefined) return conversation.turns[turn] && conversation;
  return ownerOfMethod(cardsOf(conversation.turns[turn])[card], act);
}

/** Does an act again, without waiting for the run that it may start. */
export function performAct(conversation: Conversation, target: object, act: ActEntry): void {
  const { name, turn, args } = act;
  if (name === 'setMessages') {
    conversation.messages = args[0] as Message[];
    return;
  }
  const method = Reflect.get(target, name) as Method;
  const takesTurnId = turn !== undefined && target === conversation;
  method.apply(target, takesTurnId ? [conversation.turns[turn]!.id, ...args] : args);
}
