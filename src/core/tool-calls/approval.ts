// The approval of one call, and the start of the handler that it guards.
import { newId } from '../../util/ids.js';
import { deepEqual, defined, type JsonObject, reuseUnchanged } from '../../util/json.js';
import { CallArguments } from './call-arguments.js';
import { type CallControl, type CallEvent, nextCallState } from './call-machine.js';

export interface CallApproval {
  /** `granted` means that "Always allow" stood in for the person. `refused` is only for a server's call. */
  status: 'open' | 'approved' | 'granted' | 'refused';
  /** Why the person is asked. For a refusal, why the call was cancelled. */
  message?: string;
  /** The arguments that the person put in place of the model's. */
  args?: JsonObject;
  /** What the card of an open approval asked to have kept. It is apart from the state of the call's own card. */
  cardState?: unknown;
}

/** What a person said to an approval. */
export type ApprovalDecision =
  | { approved: true; args?: JsonObject; /** The key of the grant to add. */ grant?: string }
  | { approved: false; reason?: string };

/** A refusal has no event, because the server may still answer the call. */
const EVENTS: Partial<Record<CallApproval['status'], CallEvent>> = {
  open: 'askApproval',
  approved: 'approve',
  granted: 'approve',
};

/** What lets a call's handler run: its approval, if it needs one, and the record of which page started it. */
export class CallPermission {
  #approval?: CallApproval;
  #editedArguments?: CallArguments;
  #heldDecision?: ApprovalDecision;
  #started?: string;

  constructor(private readonly call: CallControl) {}

  get approval(): CallApproval | undefined {
    return this.#approval;
  }

  /** The arguments that a person put in place of the model's. */
  get editedArguments(): CallArguments | undefined {
    return this.#editedArguments;
  }

  get hasHeldDecision(): boolean {
    return !!this.#heldDecision;
  }

  /** A random id that the page which started the handler made. It is absent if no page has started the handler. */
  get started(): string | undefined {
    return this.#started;
  }

  /** Keeps a person's decision until the run loop has made sure that no other tab gave one. */
  holdDecision(decision: ApprovalDecision): void {
    this.#heldDecision ??= decision;
  }

  /** Returns the decision that was being held, and forgets it. */
  takeHeldDecision(): ApprovalDecision | undefined {
    const decision = this.#heldDecision;
    this.#heldDecision = undefined;
    return decision;
  }

  /** Opens, gives or refuses the approval. The first two are ignored once the call has gone past them. */
  setApproval(approval: CallApproval | undefined): void {
    const event = approval && EVENTS[approval.status];
    if (event && !nextCallState(this.call.state(), event)) return;
    this.#keepApproval(approval);
    if (event) this.call.transition(event);
    else this.call.refresh();
  }

  /** Asks again for an approval that was given, but no longer counts. */
  reopenApproval(): void {
    if (this.call.state() !== 'approved') return;
    this.#keepApproval({ status: 'open', message: this.#approval?.message });
    this.call.transition('reopen');
  }

  useEditedArguments(edited: JsonObject | undefined): void {
    const text = JSON.stringify(edited);
    if (text !== this.#editedArguments?.text) this.#editedArguments = edited && new CallArguments(text);
  }

  /** The handler is not going to run after all. */
  forgetStart(): void {
    this.#started = undefined;
  }

  /** Follows a change of the call's state, before the listeners hear of it. */
  onTransition(event: CallEvent): void {
    const state = this.call.state();
    if (event === 'start') this.#started = newId();
    if (event === 'postpone') this.forgetStart();
    if (state === 'outdated') this.#heldDecision = undefined;
    const isRefused = this.#approval?.status === 'refused';
    if (state === 'outdated' || (state === 'abandoned' && !isRefused)) this.#keepApproval(undefined);
  }

  /** Whether another copy's approval is news. A copy without one can only take back a refusal. */
  isChangedBy(approval: CallApproval | undefined): boolean {
    if (!approval) return this.#approval?.status === 'refused';
    return !deepEqual(approval, this.#approval);
  }

  /** Takes the approval of a copy that has started or ended. It is history, so the call's state does not follow it. */
  loadPastApproval(approval: CallApproval | undefined): void {
    this.#keepApproval(approval ?? this.#approval);
  }

  /** Takes note that another page has started the handler. */
  loadStart(started: string): void {
    this.#started = started;
    this.call.transition('runElsewhere');
  }

  #keepApproval(approval: CallApproval | undefined): void {
    this.#approval = reuseUnchanged(this.#approval, approval && defined(approval));
    this.useEditedArguments(approval?.args);
  }
}
