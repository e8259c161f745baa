import { REMOVE_MESSAGES, UPDATE_TOOL_CALL } from '../../protocol/extensions.js';
import { readId, readObject } from '../../protocol/read-fields.js';
import type { AgentEvent } from '../../protocol/types.js';
import type { JsonObject } from '../../util/json.js';
import type { CallReader } from './call-reader.js';
import type { ReadContext } from './read-context.js';

/** Applies a custom event if it is one of those in `protocol/extensions.ts`. */
export function applyExtension({ name, value }: AgentEvent, context: ReadContext, calls: CallReader): void {
  if (name === UPDATE_TOOL_CALL) updateCall(readObject(value) ?? {}, calls);
  if (name === REMOVE_MESSAGES && Array.isArray(value)) {
    const ids = new Set(value);
    context.transcript.removeEntries((entry) => ids.has(entry.envelope.id));
  }
}

function updateCall(update: JsonObject, calls: CallReader): void {
  const call = calls.find(readId(update.toolCallId) ?? '');
  if (!call) return;
  const metadata = readObject(update.metadata);
  if (metadata) call.updateExtras({ metadata: { ...call.extras?.metadata, ...metadata } });
  if ('progress' in update) call.setProgress(update.progress);
  // Once the arguments have ended, a person or a handler may be acting on them.
  if (typeof update.arguments === 'string' && call.state === 'streaming') {
    call.startArguments();
    call.appendArguments(update.arguments);
  }
}
