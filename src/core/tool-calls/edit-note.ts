// How the arguments that a person edited reach the model: as a note in front of the result.
import { readObject } from '../../protocol/read-fields.js';
import type { ToolMessage } from '../../protocol/types.js';
import type { JsonObject } from '../../util/json.js';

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
