// What a call remembers of its approval, and how edited arguments reach the model.
import type { ToolMessage } from '../../protocol/types.js';
import { readObject } from '../../protocol/read-fields.js';
import type { JsonObject } from '../../util/json.js';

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

const editNote = (args: JsonObject): string =>
  `The user edited the arguments before approving. The tool was called with ${JSON.stringify(args)}.\n\n`;

/** The arguments that a result names as the ones used. A replay knows of an edit only through this. */
export const editedArgumentsOf = (result: ToolMessage | undefined): JsonObject | undefined =>
  readObject(result?.metadata?.editedArguments);

/** The history keeps the model's own arguments, so the result has to tell it which ones were used. */
export function withEditNote(result: ToolMessage, args: JsonObject): ToolMessage {
  const text = editNote(args);
  const { content } = result;
  return {
    ...result,
    content: typeof content === 'string' ? text + content : [{ type: 'text', text }, ...content],
    metadata: { ...result.metadata, editedArguments: args },
  };
}

export function withoutEditNote(result: ToolMessage, args: JsonObject): ToolMessage {
  const text = editNote(args);
  const { content } = result;
  if (typeof content !== 'string') {
    return { ...result, content: content.filter((part) => part.type !== 'text' || part.text !== text) };
  }
  return content.startsWith(text) ? { ...result, content: content.slice(text.length) } : result;
}
