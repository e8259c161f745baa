// A server with checkpoints or a memory keeps every message of a thread, so it would show the model a message that
// was edited away. Each branch therefore runs in a server thread of its own, called a fork.
import { v5 as nameBasedUuid } from 'uuid';
import { newId } from '../../util/ids.js';
import type { ConversationOptions } from '../options.js';
import type { TurnNode } from '../transcript/turn-tree.js';
import type { Thread } from './thread.js';

/** Ends every thread id that the chat makes, so that it knows one again when a host hands it back after a reload. */
const OWN_ID_ENDING = 'c4a7c4a7';
const FORK_NAMESPACE = '5d1c2f0e-7b54-4a39-9c86-3e0f6a1b8d27';

export const newThreadId = (): string => newId().slice(0, -OWN_ID_ENDING.length) + OWN_ID_ENDING;

export const usesRuntime = ({ agent, runtimeUrl }: ConversationOptions): boolean => !agent && !!runtimeUrl;

/** A host's id may be how its server authorises a thread, and an AI SDK route is sent the whole history anyway. */
export function mayFork({ id }: Thread, options: ConversationOptions): boolean {
  const usesAiSdk = options.protocol === 'ai-sdk' && !options.agent && !options.runtimeUrl;
  return !usesAiSdk && (options.forkThreads ?? id.endsWith(OWN_ID_ENDING));
}

/** The id of a thread's first, second or later fork on a runtime. A page that has stored nothing can work it out. */
export const numberedForkId = ({ id }: Thread, number: number): string =>
  nameBasedUuid(`${number} ${id}`, FORK_NAMESPACE);

/** The wire id for a new branch, or `undefined` if it has to share its parent's. */
export function takeForkId(thread: Thread, options: ConversationOptions): string | undefined {
  if (!mayFork(thread, options)) return undefined;
  if (!usesRuntime(options)) return newId();
  const number = thread.run.forkCount + 1;
  thread.run.setForkCount(number);
  return numberedForkId(thread, number);
}

/** The turn with which the selected branch's fork begins, if the branch has one. */
export const forkedTurn = ({ transcript }: Thread): TurnNode | undefined =>
  transcript.turns.findLast(({ details }) => details.wireThreadId);

/** The id under which the server knows the selected branch. Requests, replays and stops all use it. */
export const wireThreadId = (thread: Thread): string => forkedTurn(thread)?.details.wireThreadId ?? thread.id;
