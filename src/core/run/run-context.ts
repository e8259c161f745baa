import type { Problem, Report, Warn } from '../../protocol/problems.js';
import type { AgentEvent } from '../../protocol/types.js';
import type { Interceptors } from '../interceptor.js';
import type { ConversationOptions } from '../options.js';
import type { Ports } from '../ports/ports.js';
import type { Transport } from '../ports/transport.js';
import type { AgentHandle } from '../props.js';
import type { Scope } from '../registry/scope.js';
import type { Thread } from '../threads/thread.js';
import type { RequestGate } from './request-gate.js';

/** What a run loop needs from the conversation that owns it. */
export interface RunContext {
  /** The conversation itself. A handler gets `threadHandle` instead. */
  readonly agent: AgentHandle;
  readonly scope: Scope;
  readonly options: ConversationOptions;
  readonly gate: RequestGate;
  readonly interceptors: Interceptors;
  readonly report: Report;
  readonly warn: Warn;
  readonly waitForNetwork: Ports['waitForNetwork'];
  transport(): Transport;
  /** The status, the connection or the queue may have changed. */
  onLoopChange(): void;
  /** A run has failed. */
  reportFailure(problem: Problem): void;
  /** An event has arrived from the agent. */
  onAgentEvent(event: AgentEvent): void;
  /** Whether a thread is the one that the conversation shows. */
  isOpen(thread: Thread): boolean;
}
