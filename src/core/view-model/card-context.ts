import type { Report, Warn } from '../../protocol/problems.js';
import type { Interceptors } from '../interceptor.js';
import type { ConversationOptions } from '../options.js';
import type { Scope } from '../registry/scope.js';
import type { RunLoop } from '../run/run-loop.js';

/** What working out a card needs from its conversation. */
export interface CardContext {
  readonly scope: Scope;
  readonly warn: Warn;
  readonly report: Report;
  readonly interceptors: Interceptors;
  agentId(): string;
  options(): ConversationOptions;
  /** The run loop of the open thread. */
  loop(): RunLoop;
}
