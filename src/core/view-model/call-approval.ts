import { toPlain } from '../../util/json.js';
import { shallowEqual } from '../../util/shallow-equal.js';
import type { CallCard } from '../cards.js';
import type { AnyCallProps, ApprovalProps, CardStateProps } from '../props.js';
import type { BrowserTool } from '../registry/registry.js';
import type { JsonSchema, UnknownArgs } from '../schema/types.js';
import { grantKey } from '../threads/grants.js';
import type { ToolCall } from '../tool-calls/tool-call.js';
import { type ApprovalActions, callActions } from './approval-actions.js';
import type { CallCardBuilder } from './call-card.js';
import type { CardContext } from './card-context.js';

/** Adds a browser tool's approval to the card of its call. While that is open, `renderApproval` draws the call. */
export class CallApprovalBuilder {
  #approval?: ApprovalProps;
  /** The actions hold only for the name and the arguments that they were made for. */
  #actions?: { about: string; actions: ApprovalActions };
  #convertedSchema?: { source: Promise<JsonSchema>; value?: JsonSchema };

  constructor(
    private readonly call: ToolCall,
    private readonly ownCard: CallCardBuilder,
    private readonly context: CardContext,
  ) {}

  build(cardState: CardStateProps): CallCard {
    const { call, context } = this;
    const card = this.ownCard.build(cardState);
    if (call.approval?.status === 'granted') {
      card.props.granted = true;
      if (this.#grantHolds()) card.props.revokeGrant = this.#revokeGrant;
    }
    if (call.state !== 'awaitingApproval') return card;

    const latest = this.#approvalProps(card.props);
    const approval = this.#approval && shallowEqual(this.#approval, latest) ? this.#approval : latest;
    this.#approval = approval;
    return {
      property: 'toolCall',
      render: context.scope.callOption(call.name, 'renderApproval'),
      props: { ...card.props, approval },
      input: approval,
      drawsApproval: true,
    };
  }

  #approvalProps({ name, toolCallId, agentId, args, title }: AnyCallProps): ApprovalProps {
    const { call, context } = this;
    const tool = context.scope.tool(name);
    const about = `${name} ${call.arguments}`;
    if (this.#actions?.about !== about) this.#actions = { about, actions: callActions(call, context) };
    return {
      name,
      toolCallId,
      agentId,
      parameters: args as UnknownArgs,
      args: args as UnknownArgs,
      title: title ?? name,
      message: call.approval?.message,
      ...this.#actions.actions,
      allowEdit: !!tool?.config.allowEdit,
      allowAlways: !!tool?.config.allowAlways,
      allowReason: true,
      schema: tool?.config.allowEdit ? this.#schemaOf(tool) : undefined,
      cardState: call.approval?.cardState,
      setCardState: this.#setCardState,
    };
  }

  /** Some schemas are converted by a module that loads on need. The card is drawn again when that is done. */
  #schemaOf({ schema }: BrowserTool): JsonSchema | undefined {
    if (!(schema instanceof Promise)) return schema;
    if (this.#convertedSchema?.source === schema) return this.#convertedSchema.value;
    const converted = { source: schema, value: this.#convertedSchema?.value };
    this.#convertedSchema = converted;
    const onConverted = (value: JsonSchema): void => {
      converted.value = value;
      this.call.refresh();
    };
    // A schema that cannot be converted is reported by the next request.
    schema.then(onConverted, () => {});
    return converted.value;
  }

  readonly #setCardState = (value: unknown): void => {
    const { approval, key: partKey } = this.call;
    this.context.interceptors.reportAct({ name: 'setCardState', partKey, ofApproval: true, args: [value] });
    if (approval?.status === 'open')
      this.call.permission.setApproval({ ...approval, cardState: toPlain(value) });
  };

  #grantHolds(): boolean {
    const { call, context } = this;
    return context.loop().thread.grants.has(grantKey(context.agentId(), call.name));
  }

  readonly #revokeGrant = (): void => {
    const { call, context } = this;
    context.interceptors.reportAct({ name: 'revokeGrant', partKey: call.key });
    const { transcript, grants } = context.loop().thread;
    if (transcript.turnOf(call)) grants.delete(grantKey(context.agentId(), call.name));
  };
}
