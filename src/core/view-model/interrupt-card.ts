import { isExpired } from '../../protocol/interrupts.js';
import { defined, reuseUnchanged, toPlain } from '../../util/json.js';
import type { InterruptCard } from '../cards.js';
import { type InterruptQuestion, isRefusal, questionOf, withheldCallOf } from '../interrupts/question.js';
import type { ApprovalProps, CardStateProps, InterruptProps } from '../props.js';
import type { UnknownArgs } from '../schema/types.js';
import type { ToolCall } from '../tool-calls/tool-call.js';
import type { InterruptEntry } from '../transcript/interrupt-entry.js';
import { type ApprovalActions, interruptActions, takesReason } from './approval-actions.js';
import type { CardContext } from './card-context.js';
import { titleOf } from './title.js';
import type { InterruptDetails, InterruptOutcome } from './types.js';

/** `setTimeout` fires at once for a longer delay. */
const MAX_DELAY_MS = 2 ** 31 - 1;

/** Works out the card of one interrupt, which may be a server's approval of a call. */
export class InterruptCardBuilder {
  readonly #question: InterruptQuestion;
  readonly #actions?: ApprovalActions;
  #details?: InterruptDetails;
  #expiryTimer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly entry: InterruptEntry,
    private readonly context: CardContext,
  ) {
    this.#question = questionOf(entry.interrupt);
    this.#actions = interruptActions(entry, context);
  }

  build(cardState: CardStateProps): InterruptCard {
    const { interrupt, status, payload } = this.entry;
    const { scope } = this.context;
    const toolCall = this.#toolCall();
    const outcome = this.#outcome(!!toolCall);
    const approval = toolCall && !outcome ? this.#approval(toolCall, cardState) : undefined;
    const { decline } = this.#actions ?? {};
    const latest = { status, payload, outcome, question: this.#question, toolCall, decline, approval };
    const details = reuseUnchanged(this.#details, latest);
    this.#details = details;
    this.#watchExpiry();

    const props = { interrupt, ...this.#answers, ...cardState };
    // A host's renderer draws the question. Once that is closed, the built-in card says how.
    const render = status === 'open' ? scope.interruptRenderer(interrupt)?.render : undefined;
    const card = { property: 'interrupt', render, props, input: props, details } as const;
    const renderApproval = approval && !render && scope.callOption(approval.name, 'renderApproval');
    return renderApproval
      ? { ...card, render: renderApproval, input: details.approval, drawsApproval: true }
      : card;
  }

  readonly #answers: Pick<InterruptProps, 'resolve' | 'cancel'> = {
    resolve: (payload) => {
      this.context.interceptors.reportAct({ name: 'resolve', partKey: this.entry.key, args: [payload] });
      this.context.loop().answerInterrupt(this.entry, { status: 'resolved', payload: toPlain(payload) });
    },
    cancel: () => {
      this.context.interceptors.reportAct({ name: 'cancel', partKey: this.entry.key });
      this.context.loop().answerInterrupt(this.entry, { status: 'cancelled' });
    },
  };

  #outcome(isAboutCall: boolean): InterruptOutcome | undefined {
    const { interrupt, status, payload, cause, delivery } = this.entry;
    if (status === 'cancelled') {
      const isPlainCancellation = !cause || (cause === 'declined' && !isAboutCall);
      return isPlainCancellation ? 'cancelled' : cause;
    }
    if (delivery !== 'sent' && isExpired(interrupt)) return 'expired';
    if (status === 'open') return undefined;
    if (isRefusal(interrupt, payload)) return 'declined';
    return isAboutCall && this.#actions ? 'approved' : 'answered';
  }

  #toolCall(): InterruptDetails['toolCall'] {
    const { interrupt } = this.entry;
    const { scope } = this.context;
    const call = this.#ownCall();
    const about = call ? { name: call.name, args: call.parsed.value ?? {} } : withheldCallOf(interrupt);
    if (!about) return undefined;
    const checked = call?.check(scope.callOption(about.name, 'parameters'));
    const args = (checked instanceof Promise ? undefined : checked?.value) ?? about.args;
    return defined({ name: about.name, title: this.#title(about.name, args), args, withheld: !call });
  }

  /** The call that the interrupt names. A call that is withheld may share its id with another one. */
  #ownCall(): ToolCall | undefined {
    const { interrupt } = this.entry;
    const call = this.context.loop().thread.transcript.call(interrupt.toolCallId ?? '');
    const withheld = withheldCallOf(interrupt);
    if (!call || !withheld) return call;
    return call.name === withheld.name && call.hasArguments(JSON.stringify(withheld.args)) ? call : undefined;
  }

  /** The name stands in for a title that throws. The call's own card reports that. */
  #title(name: string, args: unknown): string | undefined {
    try {
      return titleOf(this.context.scope, name, args);
    } catch {
      return undefined;
    }
  }

  #approval(
    { name, title = name, args }: NonNullable<InterruptDetails['toolCall']>,
    { cardState, setCardState }: CardStateProps,
  ): ApprovalProps | undefined {
    if (!this.#actions) return undefined;
    const { interrupt } = this.entry;
    return {
      name,
      toolCallId: interrupt.toolCallId ?? interrupt.id,
      agentId: this.context.agentId(),
      parameters: args as UnknownArgs,
      args: args as UnknownArgs,
      title,
      message: this.#question.message,
      ...this.#actions,
      allowEdit: false,
      allowAlways: false,
      allowReason: takesReason(interrupt),
      cardState,
      setCardState: setCardState!,
    };
  }

  /** Has the card drawn again at the moment when the interrupt expires. */
  #watchExpiry(): void {
    const { entry } = this;
    clearTimeout(this.#expiryTimer);
    const delay = Date.parse(entry.interrupt.expiresAt ?? '') - Date.now();
    if (entry.delivery === 'sent' || this.#details?.outcome === 'expired' || Number.isNaN(delay)) return;
    this.#expiryTimer = setTimeout(() => entry.refresh(), Math.min(delay + 1, MAX_DELAY_MS));
    // In Node, a timer would keep the process alive until then.
    (this.#expiryTimer as { unref?(): void }).unref?.();
  }
}
