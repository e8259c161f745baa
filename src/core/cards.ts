import { share, toPlain, toText } from '../util/json.js';
import type { ActivityMessage } from '../protocol/types.js';
import type {
  ActivityProps,
  AnyCallProps,
  InterruptProps,
  Respond,
  ToolCallError,
  ToolCallStatus,
} from './props.js';
import type { Render } from './registry/types.js';
import type { Host } from './run/host.js';
import type { Session } from './run/session.js';
import type { Checked } from './schema/types.js';
import { type Activity, type InterruptEntry, textOf } from './thread/entries.js';
import type { ToolCall } from './thread/tool-call.js';

interface CardOf<Property, Props> {
  /** The property through which a custom element gets `props`. */
  property: Property;
  /** Absent if the built-in card is to be used. An activity has none, and is then not shown. */
  render?: Render<never>;
  props: Props;
  /** What a function or a framework's component is given: `props`, or for a component tool the arguments. */
  input: unknown;
  /** A renderer that throws on these props has done nothing wrong, and is not to be reported. */
  mayThrow?: boolean;
  /** An activity's run is still going. Its end is a change of the card, though not of its props. */
  live?: boolean;
}

/** Everything that a view needs to draw a card. It is the same object for as long as nothing in it changes. */
export type Card =
  CardOf<'toolCall', AnyCallProps> | CardOf<'activity', ActivityProps> | CardOf<'interrupt', InterruptProps>;

export type CardEntry = ToolCall | Activity | InterruptEntry;

interface Memory {
  card?: Card;
  /** The arguments as the call gave them, and as the card got them. */
  source?: unknown;
  parameters?: unknown;
  warned?: boolean;
  respond?: Respond;
}

const NO_ARGUMENTS = Object.freeze({});

const shallowEqual = (a: object, b: object): boolean =>
  Object.keys({ ...a, ...b }).every((key) => a[key as never] === b[key as never]);

/** Works out what each card shows, for every host alike: which renderer, and with which props. */
export class Cards {
  readonly #memories = new WeakMap<CardEntry, Memory>();

  constructor(
    private readonly host: Host,
    private readonly session: () => Session,
  ) {}

  of(entry: CardEntry): Card {
    const memory = this.#memories.get(entry) ?? {};
    this.#memories.set(entry, memory);
    const before = memory.card;
    const card =
      entry.kind === 'call'
        ? this.#call(entry, memory)
        : entry.kind === 'activity'
          ? this.#activity(entry, before?.props)
          : this.#interrupt(entry, before?.props as InterruptProps | undefined);
    if (before && shallowEqual(before.props, card.props)) {
      if (card.input === card.props) card.input = before.props;
      card.props = before.props;
    }
    return (memory.card = before && shallowEqual(before, card) ? before : card);
  }

  #call(call: ToolCall, memory: Memory): Card {
    const { scope, agent, warn } = this.host;
    const { name, phase } = call;
    const before = memory.card?.props as AnyCallProps | undefined;
    const error = share(before?.error, phase === 'interrupted' ? this.#stalled(call) : call.error);
    const renderer = scope
      .renderers('renderer', name)
      .find(({ config }) => config.render ?? (error && config.renderError));
    const tool = scope.tool(name);
    const over = !!call.result || phase === 'unanswered' || !!error;

    let status: ToolCallStatus = phase === 'streaming' ? 'inProgress' : over ? 'complete' : 'executing';
    let source: unknown = (phase !== 'streaming' && call.parsed.value) || call.partial || NO_ARGUMENTS;
    if (phase !== 'streaming' && !call.parsed.error) {
      const checks = [call.check(tool?.parameters), call.check(renderer?.parameters ?? tool?.parameters)];
      const [forTool, forCard] = checks as [Checked, Checked];
      if (checks.some((checked) => checked instanceof Promise)) {
        // A schema that was only registered anew must not send a card back to its first state.
        if (before && before.status !== 'inProgress') source = memory.source;
        else if (!error) status = 'inProgress';
      } else if (forTool.error !== undefined && !over && phase !== 'interrupted') {
        status = 'inProgress'; // It fails when its run ends. Until then nobody is to act on it.
      } else if (forCard.error === undefined) {
        source = forCard.value;
      } else if (!error && !memory.warned) {
        memory.warned = true;
        warn(
          'arguments-mismatch',
          `The arguments of ${name} do not match its renderer's schema: ${forCard.error}`,
        );
      }
    }
    if (source !== memory.source)
      memory.parameters = phase === 'streaming' ? source : share(memory.parameters, source);
    memory.source = source;

    const { parameters } = memory;
    const result = status === 'complete' ? textOf(call.result?.content ?? '') : undefined;
    const props: AnyCallProps = {
      name,
      toolCallId: call.id,
      agentId: agent.agentId,
      status,
      parameters,
      args: parameters,
      result,
    };
    if (error) props.error = error;
    if (renderer?.kind === 'question' || (tool?.kind === 'question' && !tool.removed)) {
      props.description = (tool ?? renderer)?.config.description ?? '';
      memory.respond ??= async (answer) => this.session().respond(call, toText(answer));
      props.respond = status === 'executing' ? memory.respond : undefined;
    }
    return {
      property: 'toolCall',
      render: error ? renderer?.config.renderError : renderer?.config.render,
      props,
      input: renderer?.kind === 'component' && !error ? parameters : props,
      mayThrow: status === 'inProgress' || (!error && result === '' && !tool),
    };
  }

  /** A call whose resume failed, or has not left, stays open for Retry. Until then it must not look busy. */
  #stalled(call: ToolCall): ToolCallError | undefined {
    const { status, thread } = this.session();
    if (status !== 'idle') return call.error;
    const { failure } = thread.progress;
    return { kind: failure ? 'failed' : 'cancelled', message: failure?.message ?? 'The tool was not run.' };
  }

  #activity({ activityType, content, envelope, live }: Activity, before: unknown): Card {
    const message = { ...envelope, activityType, content } as ActivityMessage;
    const previous = (before as ActivityProps | undefined)?.message;
    const props = {
      activityType,
      content,
      message: previous && shallowEqual(previous, message) ? previous : message,
    };
    const render = this.host.scope.renderers('activity', activityType)[0]?.render;
    return { property: 'activity', render, props, input: props, live };
  }

  /** A host's renderer draws the question. Once that is closed, the built-in card says how. */
  #interrupt(entry: InterruptEntry, before: InterruptProps | undefined): Card {
    const props: InterruptProps = {
      resolve: (payload) => this.session().resolve(entry, { payload: toPlain(payload) }),
      cancel: () => this.session().resolve(entry),
      ...before,
      interrupt: entry.interrupt,
    };
    const render =
      entry.status === 'open' ? this.host.scope.interruptRenderer(entry.interrupt)?.render : undefined;
    return { property: 'interrupt', render, props, input: props };
  }
}
