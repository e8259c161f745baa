import type { Problem, Warn } from '../../protocol/problems.js';
import type { AgentEvent } from '../../protocol/types.js';
import type { Transport } from '../../transports/transport.js';
import type { ConversationOptions } from '../options.js';
import type { AgentHandle, MessageContent } from '../props.js';
import type { Report, Scope } from '../registry/scope.js';

/** What the run loop needs from the conversation that owns it. */
export interface Host {
  readonly agent: AgentHandle;
  readonly scope: Scope;
  readonly options: ConversationOptions;
  transport(): Transport;
  /** Resolves when a request may be made, with the forwarded props that generative UI adds to it. */
  ready(): Promise<object>;
  /** Holds the open thread's requests back until its stopped run has let go of it. */
  holdUntil(freed: Promise<unknown>): void;
  /** The status or the queue may have changed. */
  changed(): void;
  /** Queued messages will not be sent, and go back to the composer. */
  giveBack(contents: MessageContent[]): void;
  event(event: AgentEvent): void;
  readonly report: Report;
  readonly warn: Warn;
}

/** A thread's tie to storage, through which tabs also take turns. It saves every change by itself. */
export interface ThreadLink {
  /** Waits until no other tab is working on the thread, takes in what they stored, and resolves to the release. */
  lock(signal: AbortSignal): Promise<() => void>;
  /** Asks the tab that is running the thread to stop. */
  askToStop(): void;
  /** Saves what is left, and resolves to whether all of the thread is stored. */
  close(): Promise<boolean>;
}

/** How a link reaches the run loop. */
export interface LinkListener {
  /** Another tab has changed the thread. */
  merged(): void;
  /** Stop was pressed in another tab. */
  stopIfRunning(): void;
}

export const INCOMPLETE: Problem = {
  code: 'incomplete-run',
  message: 'The connection ended before the agent had finished.',
};
