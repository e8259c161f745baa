// A call as plain data, and how a call catches up with a copy from a store, another tab or a replay.
import type { ToolMessage, WireToolCall } from '../../protocol/types.js';
import { defined } from '../../util/json.js';
import type { BaseEntryData } from '../transcript/base-entry.js';
import type { CallApproval, CallPermission } from './approval.js';
import type { CallDecision, CallState } from './call-machine.js';
import type { CallOutcome } from './call-outcome.js';

/** A call's own `metadata` and `encryptedValue`, which go back to the server as they came. */
export type CallExtras = Pick<WireToolCall, 'metadata' | 'encryptedValue'>;

/** A call as plain JSON. `docs/stored-format.md` describes it. */
export interface CallData extends BaseEntryData {
  kind: 'call';
  id: string;
  name: string;
  arguments: string;
  extras?: CallExtras;
  result?: ToolMessage;
  browserResult?: boolean;
  streaming: boolean;
  /** It waits for a person's answer. */
  question: boolean;
  /** Its handler was started, or a person answered it. */
  handled?: boolean;
  /** A person's answer that has not become the result. */
  answer?: string;
  approval?: CallApproval;
  /** Its handler was started, by the page that made this random id. */
  started?: string;
  provisionalResult?: ToolMessage;
}

/** What this file needs of a `ToolCall`. That class imports this file, so it cannot be named here. */
interface StorableCall extends Readonly<Pick<CallData, 'id' | 'name' | 'arguments' | 'extras' | 'answer'>> {
  readonly state: CallState;
  readonly asked: boolean;
  readonly handled: boolean;
  readonly permission: CallPermission;
  readonly outcome: CallOutcome;
  rename(name: string): void;
  updateExtras(fields: CallExtras): void;
  startArguments(): void;
  appendArguments(delta: string): void;
  endArguments(): void;
  replaceArguments(text: string): void;
  decide(decision: CallDecision): boolean;
  replaceAnswer(answer: string): void;
  keepUnsentAnswer(answer: string | undefined): void;
  setRestored(restored: boolean): void;
  markHandled(): void;
}

const OPEN_APPROVAL: CallApproval = { status: 'open' };

export function toCallData(call: StorableCall, base: BaseEntryData): CallData {
  const { outcome, permission } = call;
  return defined({
    kind: 'call' as const,
    ...base,
    id: call.id,
    name: call.name,
    arguments: call.arguments,
    extras: call.extras,
    result: outcome.result,
    browserResult: outcome.hasBrowserResult || undefined,
    handled: call.handled || undefined,
    streaming: call.state === 'streaming',
    question: call.asked,
    answer: call.answer,
    approval: call.state === 'outdated' ? OPEN_APPROVAL : permission.approval,
    started: permission.started,
    provisionalResult: outcome.provisionalResult,
  });
}

function loadArguments(call: StorableCall, data: CallData): void {
  if (!data.streaming) {
    call.replaceArguments(data.arguments);
    call.endArguments();
    return;
  }
  const continues = call.state === 'streaming' && data.arguments.startsWith(call.arguments);
  if (!continues) call.startArguments();
  call.appendArguments(data.arguments.slice(call.arguments.length));
}

function loadApproval(call: StorableCall, { approval, started, result }: CallData): void {
  const { permission } = call;
  const isPastApproval = !!(started ?? result);
  if (isPastApproval && call.state !== 'running') {
    permission.loadPastApproval(approval);
  } else if (permission.isChangedBy(approval)) {
    // Loading never starts a handler, so an approval that another page gave does not count as this one's.
    if (call.state !== 'approved') call.setRestored(true);
    permission.setApproval(approval);
  }
}

function loadStart(call: StorableCall, { started }: CallData): void {
  if (!started || started === call.permission.started || call.state === 'running') return;
  call.markHandled();
  call.permission.loadStart(started);
}

function loadResult(call: StorableCall, data: CallData): void {
  const { outcome } = call;
  if (data.result) {
    call.keepUnsentAnswer(data.answer);
    outcome.loadResult(data.result);
  } else {
    outcome.setProvisionalResult(data.provisionalResult);
  }
  if (data.browserResult) outcome.markBrowserResult();
}

/** Takes the call through the steps that its copy has taken, in the order of a call's life. */
export function loadCallData(call: StorableCall, data: CallData): void {
  if (data.handled) call.markHandled();
  call.rename(data.name);
  call.updateExtras(data.extras ?? {});
  loadArguments(call, data);
  if (data.question) call.decide('ask');
  if (data.answer !== undefined) call.replaceAnswer(data.answer);
  loadApproval(call, data);
  loadStart(call, data);
  loadResult(call, data);
}
