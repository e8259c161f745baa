// What other protocols can say and AG-UI cannot, expressed as AG-UI's custom events and activities.
import type { JsonObject } from '../util/json.js';

/** The name of a custom event that changes a tool call after its start. Its value is a `ToolCallUpdate`. */
export const UPDATE_TOOL_CALL = 'copilot-chat.update-tool-call';

export interface ToolCallUpdate {
  toolCallId: string;
  /** Replaces the arguments that were streamed. */
  arguments?: string;
  /** Is merged into the call's metadata. */
  metadata?: JsonObject;
  /** A preliminary result. */
  progress?: unknown;
}

/** The name of a custom event that takes back messages of the current run. Its value is a list of their ids. */
export const REMOVE_MESSAGES = 'copilot-chat.remove-messages';

/** The type of an activity that is a file in a reply. Its content is an AG-UI content part. */
export const FILE_ACTIVITY = 'copilot-chat.file';

/** The type of an activity that names a source of the reply. Its content is `{ title?, url? }`. */
export const SOURCE_ACTIVITY = 'copilot-chat.source';
