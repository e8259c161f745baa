// How an entry that is shown takes in what a replay says about it. The replay wins, but it never takes away
// what only this browser knows: an answer, a result, a card's state, or text that the replay has yet to reach.
import type { ToolCall } from '../tool-calls/tool-call.js';
import type { Entry } from '../transcript/entries.js';
import type { InterruptEntry } from '../transcript/interrupt-entry.js';
import type { TextEntry } from '../transcript/text-entry.js';

function adoptText(shown: TextEntry, replayed: TextEntry): void {
  const isUnfinished = replayed.streaming || replayed.cutOff;
  const { content } = shown;
  const knowsMore = content.length > replayed.content.length || !(shown.streaming || shown.cutOff);
  const isBehind =
    isUnfinished &&
    knowsMore &&
    typeof content === 'string' &&
    content.startsWith(replayed.content as string);
  if (!isBehind) shown.load({ ...replayed.toData(), cardState: shown.cardState });
}

function adoptArguments(shown: ToolCall, replayed: ToolCall): void {
  const text = replayed.arguments;
  const isWhole = replayed.state !== 'streaming' && !replayed.parsed.error;
  const isBehind = !isWhole && shown.arguments.startsWith(text);
  if (isBehind) return;

  if (shown.result) {
    // The page may have stopped reading before the server stopped writing.
    const wasCutOff = !shown.arguments || shown.parsed.error;
    if (wasCutOff && text.startsWith(shown.arguments)) shown.replaceArguments(text);
  } else if (shown.asked || shown.atApproval) {
    if (isWhole && text && !shown.hasArguments(text)) shown.replaceArguments(text);
  } else {
    // The replay cannot know of an answer to an interrupt that has not reached the server.
    const approval = replayed.approval ?? shown.approval;
    const provisionalResult = replayed.outcome.provisionalResult ?? shown.outcome.provisionalResult;
    const known = { approval, provisionalResult, cardState: shown.cardState };
    shown.load({ ...replayed.toData(), result: undefined, ...known });
  }
}

function adoptCall(shown: ToolCall, replayed: ToolCall): void {
  shown.rename(replayed.name);
  shown.updateExtras(replayed.extras ?? {});
  adoptArguments(shown, replayed);
  if (replayed.state !== 'streaming') shown.endArguments();
  if (replayed.progress !== undefined) shown.setProgress(replayed.progress);
  // Reading a run that was cut off makes up results for its calls. The real one may be stored here.
  const isMadeUp = replayed.outcome.hasOwnResult;
  if (replayed.result && !(isMadeUp && shown.result)) shown.setResult(replayed.result);
  if (replayed.outcome.hasBrowserResult && !isMadeUp) shown.outcome.markBrowserResult();
}

function adoptInterrupt(shown: InterruptEntry, replayed: InterruptEntry): void {
  const serverHasMovedOn = replayed.delivery === 'sent';
  if (serverHasMovedOn && shown.delivery !== 'sent') {
    shown.load({ ...replayed.toData(), cardState: shown.cardState });
  }
}

/** The two entries must be of one kind. */
export function adopt(shown: Entry, replayed: Entry): void {
  shown.updateEnvelope(replayed.envelope);
  shown.setDisplayOnly(replayed.displayOnly);
  if (shown.kind === 'text' && replayed.kind === 'text') adoptText(shown, replayed);
  if (shown.kind === 'call' && replayed.kind === 'call') adoptCall(shown, replayed);
  if (shown.kind === 'interrupt' && replayed.kind === 'interrupt') adoptInterrupt(shown, replayed);
  if (shown.kind === 'subagent' && replayed.kind === 'subagent') {
    if (replayed.hasEnded || !shown.hasEnded) shown.load(replayed.toData());
  }
  if (shown.kind === 'activity' && replayed.kind === 'activity') {
    shown.load({ ...replayed.toData(), cardState: shown.cardState });
  }
}
