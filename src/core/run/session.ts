import { toProblem } from '../../protocol/problems.js';
import { DEFAULT_MAX_FOLLOW_UPS } from '../options.js';
import type { ChatStatus } from '../props.js';
import type { Ending } from '../stream/run-reader.js';
import { answerInterrupt, cancelOpen } from '../thread/endings.js';
import type { InterruptEntry } from '../thread/entries.js';
import type { Thread } from '../thread/thread.js';
import { NOT_RUN, type ToolCall } from '../thread/tool-call.js';
import { Agenda, type Turn } from './agenda.js';
import { assignCalls, commitAnswers, nextBrowserStep, offerQuestion } from './browser-calls.js';
import type { Host, LinkListener, ThreadLink } from './host.js';
import { Runner } from './runner.js';

/** Nothing marks where a replay turns live. One that is still in a run after this long is taken to have. */
const REPLAY_MS = 250;

/**
 * The run loop of one open thread. Every act only notes what is wanted and wakes the loop, which
 * does what there is to do and comes to rest. It never waits for a frame.
 */
export class Session implements LinkListener {
  readonly #agenda: Agenda;
  readonly #runner: Runner;
  /** Present while the loop is awake. Aborting it abandons the loop wherever it is. */
  #work?: AbortController;
  #busy?: 'connecting' | 'running';
  #link?: Promise<ThreadLink | undefined>;
  #askToStop?: () => void;
  /** Present while this tab is the one that may work on the thread. */
  #unlock?: () => void;
  #mustCatchUp = false;
  /** What failed last was a replay, so that is what Retry repeats. */
  #catchUpFailed = false;
  /** A message was sent past open questions, which are to be cancelled. */
  #overruled = false;
  /** Answers to interrupts, held until the loop has made sure that no other tab gave one. */
  #answers: (() => void)[] = [];

  constructor(
    readonly thread: Thread,
    private readonly host: Host,
  ) {
    this.#agenda = new Agenda(thread);
    this.#runner = new Runner(thread, host);
  }

  get status(): ChatStatus {
    return this.#busy ?? (this.thread.waiting ? 'waiting' : 'idle');
  }

  /** Loads the thread through `link`, if it is given, and with `connect` has a runtime replay it. */
  restore(link: Promise<ThreadLink | undefined> | undefined, connect: () => boolean): void {
    if (link) this.#link = link.then((opened) => ((this.#askToStop = opened?.askToStop), opened));
    if (this.#work) return;
    if (link || connect()) this.#busy = 'connecting';
    this.#wake(() => (this.#mustCatchUp = connect()));
  }

  /** While a person is being asked, a turn cancels the questions instead of waiting, if they can be cancelled. */
  enqueue(turn: Turn): void {
    const { thread } = this;
    const mustWait = thread.interrupts.some((entry) => entry.legacy && entry.status === 'open');
    const past = this.status === 'waiting' && !mustWait;
    this.#overruled ||= past;
    if (!mustWait) this.#busy ??= 'running';
    this.#agenda.add(turn, past);
    this.#wake();
  }

  respond(call: ToolCall, answer: string): void {
    if (this.thread.call(call.id) !== call) return;
    offerQuestion(call, this.host.scope); // A replay opens none before its end, but their cards already show.
    if (call.hold(answer)) this.#answered();
  }

  resolve(entry: InterruptEntry, answer?: { payload: unknown }): void {
    if (entry.status !== 'open' || this.thread.get(entry.key) !== entry) return;
    this.#answers.push(() => {
      if (entry.status !== 'open') return;
      answerInterrupt(this.thread, entry, answer);
      if (entry.delivery !== 'sent') this.thread.setProgress({ followUpDue: true });
    });
    this.#answered();
  }

  retry(): void {
    const { failure, followUpDue } = this.thread.progress;
    if (this.#busy || !(failure || followUpDue)) return;
    if (this.#catchUpFailed) {
      this.thread.setProgress({ failure: undefined });
      return this.restore(undefined, () => true);
    }
    this.#agenda.retry();
    this.#busy = 'running';
    this.#wake();
  }

  stop(): void {
    if (this.status === 'idle') return;
    if (this.thread.progress.inFlight && !this.#unlock && this.#askToStop) {
      this.#askToStop();
      this.host.giveBack(this.#agenda.drop());
      return this.host.changed();
    }
    this.#abandon(() => this.#runner.stop());
  }

  /** Aborts handlers and stops reading, but leaves a runtime's run and open questions as they are. */
  detach(): Promise<boolean> {
    const link = this.#link;
    this.#link = this.#askToStop = undefined;
    this.#abandon(() => {
      if (this.#unlock) this.#runner.detach();
      for (const call of this.thread.calls) {
        if (call.phase === 'running') call.cancel('The conversation was closed.');
        if (call.phase === 'queued') call.cancel(NOT_RUN);
      }
    });
    return Promise.resolve(link).then((opened) => opened?.close() ?? false);
  }

  stopIfRunning(): void {
    if (this.#unlock) this.stop();
  }

  merged(): void {
    if (!this.#unlock && this.thread.progress.inFlight) this.#busy ??= 'running';
    this.#wake();
  }

  /** Tools have come or gone, or the history was replaced: open calls may now be someone else's to answer. */
  review(): void {
    const { thread, host } = this;
    const open = thread.calls.filter((call) => !call.result);
    if (this.#runner.active) {
      if (this.#busy === 'running')
        for (const call of open) if (!call.restored) offerQuestion(call, host.scope);
    } else if (open.length && !thread.progress.inFlight) {
      if (this.#busy !== 'connecting') assignCalls(thread, host.scope);
      this.#wake();
    }
  }

  #answered(): void {
    this.#agenda.acted();
    if (this.#unlock && !this.#runner.active) this.#takeAnswers();
    if (!this.thread.waiting) this.#busy ??= 'running';
    this.#wake();
  }

  #takeAnswers(): void {
    for (const give of this.#answers.splice(0)) give();
    commitAnswers(this.thread);
  }

  #wake(loaded?: () => void): void {
    if (!this.#work) {
      const { signal } = (this.#work = new AbortController());
      this.#loop(signal, loaded).catch((error: unknown) => {
        if (signal.aborted) return;
        const problem = toProblem(error, 'request-failed');
        this.thread.setProgress({ inFlight: false, failure: problem });
        this.#end({ type: 'failed', problem }, true);
      });
    }
    this.host.changed();
  }

  async #loop(signal: AbortSignal, loaded?: () => void): Promise<void> {
    const { thread, host } = this;
    const watch =
      this.#busy === 'connecting' ? setInterval(() => this.#noticeLiveRun(), REPLAY_MS) : undefined;
    try {
      const link = this.#link && (await this.#link);
      const unlock = link ? await link.lock(signal) : () => {};
      if (signal.aborted) return unlock();
      this.#unlock = unlock;
      loaded?.();

      // With the lock held, a run that is marked as going is one whose page has gone away.
      if (this.#mustCatchUp || thread.progress.inFlight) {
        this.#mustCatchUp = false;
        const { ending, broken = false } = await this.#runner.catchUp(signal);
        if (signal.aborted) return;
        this.#catchUpFailed = broken;
        assignCalls(thread, host.scope);
        if (broken) return this.#end(ending, true);
      }
    } finally {
      clearInterval(watch);
    }

    while (!signal.aborted) {
      assignCalls(thread, host.scope);
      this.#takeAnswers();
      if (this.#overruled)
        cancelOpen(thread, 'The user did not approve or answer this, and wrote a message instead.');
      this.#overruled = false;

      const step = nextBrowserStep(thread, host, signal);
      if (signal.aborted) return;
      const request = step
        ? undefined
        : this.#agenda.next(host.options.maxFollowUps ?? DEFAULT_MAX_FOLLOW_UPS);
      if (!step && !request) return this.#end();
      this.#busy = 'running';
      this.#catchUpFailed = false;
      host.changed();
      if (signal.aborted) return; // A listener may stop the run at any of the points where it is told something.
      if (step) await step();
      const ending = request && (await this.#runner.run(request, signal));
      if (ending && ending.type !== 'finished' && !signal.aborted) return this.#end(ending, true);
    }
  }

  #noticeLiveRun(): void {
    if (this.#busy !== 'connecting' || !(this.#unlock ? this.#runner.midRun : this.thread.progress.inFlight))
      return;
    this.#busy = 'running';
    this.host.changed();
  }

  /** Takes the loop off whatever it is doing. The handlers' signal aborts last, when the thread is in order. */
  #abandon(tidy: () => void): void {
    const work = this.#work;
    tidy();
    this.#answers = [];
    this.#overruled = false;
    this.#end(undefined, true, work);
  }

  #end(ending?: Ending, dropQueue = false, abandoned?: AbortController): void {
    this.#unlock?.();
    this.#work = this.#unlock = this.#busy = undefined;
    this.#agenda.rest();
    if (dropQueue) this.host.giveBack(this.#agenda.drop());
    abandoned?.abort();
    this.thread.wakeInterrupted();
    this.host.changed();
    if (ending?.type === 'failed')
      this.host.report(ending.problem.code, ending.problem.message, ending.problem.cause);
  }
}
