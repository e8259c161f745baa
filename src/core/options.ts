import { defined } from '../util/json.js';
import type { SuggestionSource } from './composer/types.js';
import type { ThreadStore } from './ports/thread-store.js';
import type { ConnectionOptions } from './ports/transport.js';
import type { UploadFunction } from './uploads/types.js';

export interface ConversationOptions extends ConnectionOptions {
  /** Sent with every run. A runtime repeats them to whoever connects to the thread, so keep secrets out. */
  forwardedProps?: Record<string, unknown>;
  /** How many runs may follow one another with no act of a person in between. */
  maxFollowUps?: number;
  /** Puts each attached file into the host's storage. A message then carries the file's URL, and not its bytes. */
  upload?: UploadFunction;
  /** Whether each branch gets a thread id of its own on the wire. If unset, it does when the chat made the id. */
  forkThreads?: boolean;
  /** With `separate`, calls that follow one another are not folded into a group, and sub-agents start open. */
  toolCallDisplay?: 'grouped' | 'separate';
  /** Keeps threads in IndexedDB. A string is the user's id, and keeps each user's threads apart. */
  persist?: boolean | string;
  /** Keeps threads in the host's own storage. `persist` then only names the user. */
  threadStore?: ThreadStore;
  /** Prompts to offer: a list, instructions for a runtime's model, or a function that is called after each reply. */
  suggestions?: SuggestionSource;
}

export const DEFAULT_MAX_FOLLOW_UPS = 20;

/** Own options over inherited ones. The three ways to name an agent count as one option. */
export function inheritOptions<T extends ConversationOptions>(own: T, inherited: T | undefined): T {
  const present = Object.fromEntries(Object.entries(own).filter(([, value]) => value !== null));
  const options = { ...inherited, ...defined(present) } as T;
  const { agent, runtimeUrl, agentUrl } = own;
  return agent || runtimeUrl || agentUrl ? { ...options, agent, runtimeUrl, agentUrl } : options;
}

/** The namespace that `persist` names, or `undefined` if it is off. */
export function namespaceOf({ persist }: ConversationOptions): string | undefined {
  if (persist === true) return '';
  return typeof persist === 'string' ? persist : undefined;
}
