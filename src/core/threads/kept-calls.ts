// A regenerated reply begins with a copy of the old one, up to its last call that a handler or a person answered.
// The agent then goes on from there, so that no side effect is repeated or forgotten.
import { withheldCallOf } from '../interrupts/question.js';
import type { Scope } from '../registry/scope.js';
import type { ToolCall } from '../tool-calls/tool-call.js';
import type { Entry } from '../transcript/entries.js';
import type { InterruptEntry } from '../transcript/interrupt-entry.js';
import type { Transcript } from '../transcript/transcript.js';
import type { TurnNode } from '../transcript/turn-tree.js';

/** A call from a replay or from the host's messages does not say who answered it, so its tool has to. */
function wasAnsweredInBrowser(call: ToolCall, scope: Scope): boolean {
  const tool = scope.tool(call.name);
  if (!call.result || call.displayOnly || tool?.kind === 'component') return false;
  // The browser also makes up an empty result for a call that the server left without one.
  const isBrowsers = !!tool || (call.outcome.hasBrowserResult && call.result.content !== '');
  return call.handled || (isBrowsers && call.state === 'complete');
}

const wasAnswered = (entry: Entry): entry is InterruptEntry =>
  entry.kind === 'interrupt' && entry.status === 'resolved' && entry.delivery === 'sent';

/** The calls that the server held back until a person had answered. Each comes after its interrupt. */
function releasedCalls(entries: readonly Entry[]): Set<Entry> {
  const released = new Set<Entry>();
  const awaitedNames = new Set<string | undefined>();
  for (const entry of entries) {
    if (wasAnswered(entry)) awaitedNames.add(withheldCallOf(entry.interrupt)?.name);
    else if (entry.kind === 'call' && awaitedNames.delete(entry.name)) released.add(entry);
  }
  return released;
}

/** How many entries at the start of a reply are kept when it is regenerated. */
export function countKeptEntries({ entries }: TurnNode, scope: Scope): number {
  const firstCall = entries.findIndex((entry) => entry.kind === 'call');
  const released = releasedCalls(entries);
  const isAnswered = (entry: Entry, index: number): boolean => {
    if (entry.kind === 'call') return released.has(entry) || wasAnsweredInBrowser(entry, scope);
    // A server's tool may ask without naming its call, so any answer that follows a call counts.
    const followsCall = firstCall >= 0 && index > firstCall;
    return followsCall && wasAnswered(entry);
  };
  return entries.findLastIndex(isAnswered) + 1;
}

/**
 * Copies entries for a new reply. Nothing in the copies will be run or asked again.
 * Their keys name the reply, so that copies which two devices made are never taken for one another.
 */
export function copyEntries(transcript: Transcript, entries: readonly Entry[], replyId: string): Entry[] {
  return entries.map((entry, index) => {
    const copy = transcript.createFromData(`${entry.kind}:${index}@${replyId}`, entry.toData());
    if (copy.kind === 'call') copy.setRestored(true);
    if (copy.kind === 'interrupt') copy.setDelivery('sent');
    return copy;
  });
}
