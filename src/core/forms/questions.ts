// What the forms of the built-in approval and interrupt cards ask, and what their buttons do.
import { readObject } from '../../protocol/read-fields.js';
import { type JsonObject, nonEmpty, tryParse } from '../../util/json.js';
import { reasonFieldOf } from '../interrupts/question.js';
import type { ApprovalProps } from '../props.js';
import { validate } from '../schema/validate.js';
import type { InterruptPart, ToolCallPart } from '../view-model/types.js';
import { type Field, fieldOf } from './fields.js';

export interface FormSpec {
  /** Without one, the form has no fields but the reason. */
  schema?: JsonObject;
  /** A property of the schema that the buttons answer, and that needs no control. */
  omit?: string;
  /** The value that the form edits. The schema is then the host's own. */
  original?: unknown;
  /** Whether the form has a field for the reason for declining. */
  hasReason?: boolean;
}

/** Takes the value of a form. It resolves to a validator's report if the value was refused. */
export type SubmitValue = (value: unknown) => Promise<string | undefined>;

const NO_FIELDS = { type: 'object', properties: {} };

/** The arguments of a tool that describes none are edited as JSON. */
const ANY_OBJECT = { type: 'object' };

/** The field that holds all of a form. `label` names it if its schema has no title. */
export function rootField({ schema = NO_FIELDS, omit, original }: FormSpec, label: string): Field {
  const field = fieldOf(schema, label, original);
  if (field.kind === 'group') field.fields = field.fields.filter(({ key }) => key !== omit);
  return field;
}

/** The form of a browser tool's approval. It has fields only while the arguments are being edited. */
export function approvalForm(call: ToolCallPart, { schema }: ApprovalProps, editing: boolean): FormSpec {
  if (!editing) return { hasReason: true };
  const hasProperties = Object.keys(readObject(schema?.properties) ?? {}).length > 0;
  return {
    schema: hasProperties ? schema : ANY_OBJECT,
    // The form edits what the model wrote. `args` has been through the schema, which may transform it.
    original: tryParse(call.argumentsText) ?? {},
    hasReason: true,
  };
}

const isBareBoolean = ({ question }: InterruptPart): boolean => question.schema.type === 'boolean';

/** In a yes-or-no question, Approve and Decline answer the schema's `approved`. Its other properties are fields. */
export function interruptForm(part: InterruptPart): FormSpec {
  const { interrupt, question, approval, decline } = part;
  if (!decline) return { schema: question.schema };
  return {
    schema: isBareBoolean(part) ? undefined : question.schema,
    omit: 'approved',
    hasReason: !reasonFieldOf(interrupt) && approval?.allowReason,
  };
}

const approvingAnswer = (part: InterruptPart, value: unknown): unknown =>
  isBareBoolean(part) ? true : { ...readObject(value), approved: true };

/** Answers with a form's value, which for a yes-or-no question is a yes. It must match the interrupt's schema. */
export async function answerInterrupt(part: InterruptPart, value: unknown): Promise<string | undefined> {
  const answer = part.decline ? approvingAnswer(part, value) : value;
  const { error, schemaFault } = await validate(part.question.schema, answer);
  // A schema that cannot be used here, such as one with a Python pattern, leaves the check to the server.
  if (error !== undefined && !schemaFault) return error;
  part.resolve(answer);
  return undefined;
}

/** Says no. If the server's schema has a field for the reason, that field of the form's `value` is sent. */
export function declineInterrupt(part: InterruptPart, value: unknown, reason: string): void {
  const reasonField = reasonFieldOf(part.interrupt);
  part.decline?.(reasonField ? nonEmpty(readObject(value)?.[reasonField]) : reason);
}
