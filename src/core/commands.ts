// What a person or a host can ask of a conversation, where that takes more than one step.
import { toPlain } from '../util/json.js';
import { checkContent, isBlank, toParts } from './content.js';
import type { Engine } from './engine.js';
import { readMessages } from './ingest/read-messages.js';
import type { ThreadSummary } from './ports/thread-store.js';
import type { MessageContent } from './props.js';
import type { Submission } from './run/request-queue.js';
import { branchReply, branchUserTurn, deleteTurn, resetLastTurn, selectTurn } from './threads/branches.js';
import { countKeptEntries } from './threads/kept-calls.js';
import { takeForkId } from './threads/wire-id.js';
import type { TurnNode } from './transcript/turn-tree.js';
import { contentsOf } from './uploads/limits.js';
import { checkFiles, uploadsFor } from './uploads/sending.js';
import type { Draft, Rating } from './view-model/types.js';

/** Resolves when the runs that the submission leads to are over, or when it is dropped. */
export function submit(engine: Engine, submission: Omit<Submission, 'onDone'>): Promise<void> {
  engine.activate();
  return new Promise((onDone) => engine.threads.loop.submit({ ...submission, onDone }));
}

/** The turn with this id, if it is on the selected path. */
function shownTurn({ threads }: Engine, turnId: string): TurnNode | undefined {
  return threads.thread.transcript.turns.find(({ id }) => id === turnId);
}

/** Sends a message whose files are all ready. */
async function sendReady(engine: Engine, content: MessageContent): Promise<void> {
  const { thread } = engine.threads;
  const queued = thread.draft.queued.map((message) => message.content);
  const earlier = [...contentsOf(thread.transcript.entries), ...queued];
  if (isBlank(content) || !checkFiles(thread, content, earlier, engine.report)) return;
  engine.interceptors.reportAct({ name: 'send', args: [content] });
  await submit(engine, { content });
}

/** With `takesUploads`, the composer's unfinished files go with the message, which waits for them. */
export async function send(engine: Engine, message: unknown, takesUploads: boolean): Promise<void> {
  const content = checkContent(message);
  const { thread } = engine.threads;
  const uploads = takesUploads ? uploadsFor(thread, content) : [];
  const mustWait = uploads.length > 0 || (thread.files.hasHeldMessage && !isBlank(content));
  if (!mustWait) return sendReady(engine, content);

  engine.activate();
  const sending = thread.files.hold(content, uploads.length > 0, (ready) => sendReady(engine, ready));
  // A view may empty its composer after this call, so a message with a failed file returns there only afterwards.
  await Promise.resolve();
  const failed = uploads.find(({ id }) => thread.files.find(id)?.error);
  if (failed) engine.uploader.reportAgain(failed.id);
  await sending;
}

export async function edit(engine: Engine, turnId: string, message: unknown): Promise<void> {
  const content = checkContent(message);
  const turn = shownTurn(engine, turnId);
  if (turn?.role !== 'user' || isBlank(content)) return;
  const { loop, thread } = engine.threads;
  const { entries } = thread.transcript;
  const earlier = contentsOf(entries.slice(0, entries.indexOf(turn.entries[0]!)));
  if (!checkFiles(thread, content, earlier, engine.report)) return;
  engine.interceptors.reportAct({ name: 'edit', turnId, args: [content] });
  loop.stop();
  branchUserTurn(thread, turn, content, takeForkId(thread, engine.options));
  await submit(engine, {});
}

/** The id of a user's turn stands for the reply to it. */
export async function regenerate(engine: Engine, turnId: string | undefined): Promise<void> {
  const { loop, thread } = engine.threads;
  const { turns } = thread.transcript;
  const named = turnId === undefined ? turns.at(-1) : shownTurn(engine, turnId);
  if (!named) return;
  const reply = named.role === 'user' ? turns[turns.indexOf(named) + 1] : named;
  if (reply?.role === 'user') return;
  engine.interceptors.reportAct({ name: 'regenerate', turnId: named.id });
  loop.stop();
  const saidNothing = !reply || (!reply.entries.length && reply === turns.at(-1));
  if (saidNothing) resetLastTurn(thread);
  else branchReply(thread, reply, countKeptEntries(reply, engine.scope), takeForkId(thread, engine.options));
  await submit(engine, {});
}

/** An open question stays open in its branch, so only a run that is going is stopped. */
function changeBranch({ threads }: Engine, change: () => void): void {
  const { loop } = threads;
  if (loop.status !== 'waiting') loop.stop();
  change();
  loop.onPathChange();
}

export function selectBranch(engine: Engine, turnId: string, index: number): void {
  const turn = shownTurn(engine, turnId);
  const alternative = turn?.alternatives[index];
  if (turn && !alternative) {
    throw new RangeError(
      `The turn has ${turn.alternatives.length} alternatives, and none at the index ${index}.`,
    );
  }
  if (!alternative || alternative === turn) return;
  engine.interceptors.reportAct({ name: 'selectBranch', turnId, args: [index] });
  changeBranch(engine, () => selectTurn(engine.threads.thread, alternative));
}

export function deleteBranch(engine: Engine, turnId: string): void {
  const turn = shownTurn(engine, turnId);
  if (!turn || turn.alternatives.length < 2) return;
  engine.interceptors.reportAct({ name: 'deleteBranch', turnId });
  changeBranch(engine, () => deleteTurn(engine.threads.thread, turn));
}

export function rate({ threads, interceptors }: Engine, turnId: string, rating: Rating | undefined): void {
  if (rating !== undefined && rating !== 'up' && rating !== 'down') {
    throw new TypeError('A rating is "up", "down", or null to clear it.');
  }
  interceptors.reportAct({ name: 'rate', turnId, args: [rating] });
  const { transcript } = threads.thread;
  const turn = transcript.turn(turnId);
  if (turn) transcript.updateTurn(turn, { rating });
}

export function setMessages(engine: Engine, value: unknown): void {
  const { threads, interceptors } = engine;
  if (!Array.isArray(value)) throw new TypeError('messages must be an array of AG-UI messages.');
  const messages = readMessages(toPlain(value), (reason) => {
    throw new TypeError(reason);
  });
  interceptors.reportAct({ name: 'setMessages', args: [messages] });
  threads.loop.stop();
  threads.thread.replaceHistory(messages);
  engine.relabelMessagesEvent('set');
  threads.loop.reassignCalls();
}

/** A copy of the draft fields that a host gave. It throws if one is of the wrong type. */
export function checkDraft({ text, attachments }: Partial<Draft>): Partial<Draft> {
  if (text !== undefined && typeof text !== 'string') throw new TypeError("A draft's text is a string.");
  if (attachments === undefined) return { text };
  if (!Array.isArray(attachments))
    throw new TypeError("A draft's attachments are an array of content parts.");
  return { text, attachments: toParts(checkContent(attachments)) };
}

/** The threads of every page. */
export async function listThreads({ threads }: Engine, query: string | undefined): Promise<ThreadSummary[]> {
  const { signal } = new AbortController();
  const byId = new Map<string, ThreadSummary>();
  let cursor: string | undefined;
  do {
    const page = await threads.list({ query, cursor, signal });
    for (const thread of page.threads) byId.set(thread.id, thread);
    cursor = page.cursor;
  } while (cursor !== undefined);
  return [...byId.values()].sort((a, b) => b.updatedAt - a.updatedAt);
}

export async function renameThread(engine: Engine, id: string, title: string): Promise<void> {
  if (typeof title !== 'string' || !title.trim())
    throw new TypeError("A thread's title is a string that is not blank.");
  await engine.threads.rename(String(id), title.trim());
  engine.emit('threads');
}
