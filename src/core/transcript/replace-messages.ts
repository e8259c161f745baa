import type { Message } from '../../protocol/types.js';
import type { Entry } from './entries.js';
import { importMessages } from './import-messages.js';
import { subagentEntryId } from './subagent-entry.js';
import type { Transcript } from './transcript.js';
import type { TurnNode } from './turn-tree.js';

/** A host may set the messages of a branch that is not selected. They must not be added a second time. */
function selectBranchWith(transcript: Transcript, messages: Message[]): void {
  const ids = new Set(messages.map(({ id }) => id));
  const countListed = ({ entries }: TurnNode): number =>
    entries.filter(({ envelope }) => ids.has(envelope.id)).length;
  // Selecting changes the turns that follow, so the path is read afresh at each step.
  for (let index = 0; index < transcript.turns.length; index++) {
    const turn = transcript.turns[index]!;
    const best = turn.alternatives.reduce((a, b) => (countListed(b) > countListed(a) ? b : a), turn);
    if (best !== turn) transcript.selectTurn(best);
  }
}

/**
 * Makes the host's messages the whole path. No handler will run for their calls.
 * What remains keeps its alternatives, its rating and its card's state.
 */
export function replaceMessages(transcript: Transcript, messages: Message[]): void {
  selectBranchWith(transcript, messages);
  const turnsBefore = [...transcript.turns];

  // A call cannot lose its result, so one for which the new history has none is made anew.
  const answered = new Set(messages.map((message) => message.role === 'tool' && message.toolCallId));
  const remade = new Set(
    transcript.entries.filter((entry) => entry.kind === 'call' && !answered.has(entry.id)),
  );
  transcript.removeEntries((entry) => remade.has(entry));

  const entries = importMessages(transcript, messages, {
    updateArguments: (call, text) => call.replaceArguments(text),
    updateResult: (call, result) => call.setResult(result),
  });
  for (const entry of entries) if (entry.kind === 'call') entry.setRestored(true);
  transcript.forgetEvictedCalls();
  transcript.replacePath(withSubagents(transcript, entries));

  for (const call of remade) if (call.kind === 'call') transcript.call(call.id)?.setCardState(call.cardState);
  for (const before of turnsBefore) {
    const turn = transcript.turn(before.id);
    if (turn && turn !== before) transcript.updateTurn(turn, before.details);
  }
}

/** Messages do not say what a sub-agent is called or how it ended, so its entry stays as long as its messages do. */
function withSubagents(transcript: Transcript, entries: Iterable<Entry>): Entry[] {
  const path = new Set<Entry>();
  const add = (entry: Entry, descendants: Entry[]): void => {
    const { subagentRunId } = entry.envelope;
    const owners = subagentRunId ? transcript.entriesOf(subagentEntryId(subagentRunId)) : [];
    const owner = owners.find((candidate) => transcript.turnOf(candidate) === transcript.turnOf(entry));
    if (owner && !path.has(owner) && !descendants.includes(owner)) add(owner, [...descendants, entry]);
    path.add(entry);
  };
  for (const entry of entries) add(entry, []);
  return [...path];
}
