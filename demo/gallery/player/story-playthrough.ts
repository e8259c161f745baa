import type { CopilotChat } from 'copilot-chat-element';
import type { Mount } from '../preview.js';
import { describeAct, isViewersTurn, performAct, type Act } from './acts.js';
import { wrapAgent, type Agent, type RunAgent } from './agent.js';
import { withFallback } from './fallback-agent.js';
import { nextFrame } from './find-control.js';
import { HeldEvents } from './held-events.js';
import { Log, summarise } from './log.js';
import type { Moment, Playthrough } from './playthrough.js';

/** The longest that a chat takes to store a change. */
const SAVE_TIME_MS = 500;
/** How long a button may take to start a run. After that, it is taken to be one that starts none. */
const RUN_START_TIME_MS = 250;

/** A message that waits for its files counts too, or its run would seem to be the viewer's doing. */
function isBusy({ status, queued, uploads }: CopilotChat): boolean {
  const waitsForFiles = queued.length > 0 && uploads.length > 0;
  return status === 'running' || status === 'connecting' || waitsForFiles;
}

/** Plays a story: it does the person's acts, and passes the agent's events to the chat one at a time. */
export class StoryPlaythrough implements Playthrough {
  chats: CopilotChat[] = [];
  readonly log: Log;
  readonly moments: Moment[] = [];
  viewerTookOver = false;
  ended = false;

  readonly #mount: Mount;
  readonly #onChange: () => void;
  readonly #events = new HeldEvents(() => this.#changed());
  #remainingActs: Act[];
  #advancing = false;
  #recheckCondition?: () => void;

  constructor(mount: Mount, acts: readonly Act[], onChange: () => void) {
    this.#mount = mount;
    this.#remainingActs = [...acts];
    this.#onChange = onChange;
    this.log = new Log(onChange);
  }

  async start(): Promise<void> {
    this.#mountChats();
    for (const chat of this.chats) {
      // A chat with a store begins to load its thread only after this tick.
      await chat.updateComplete;
      if (chat.hasAttribute('persist')) await chat.clearThreads();
    }
    await this.#untilNextIsKnown();
  }

  end(): void {
    this.ended = true;
    this.#recheckCondition?.();
  }

  get next(): Moment | undefined {
    const act = this.#dueAct;
    if (act) return { kind: 'act', title: describeAct(act), summary: '', viewersTurn: isViewersTurn(act) };
    const event = this.#events.next;
    return event && { kind: 'event', title: event.type, summary: summarise(event) };
  }

  async advance(): Promise<void> {
    const moment = this.next;
    if (!moment) return;
    this.moments.push(moment);
    this.#advancing = true;
    if (moment.kind === 'act') await this.#perform(this.#remainingActs.shift()!);
    else this.#events.releaseNext();
    await this.#untilNextIsKnown();
    this.#advancing = false;
    this.#checkForMissedAct();
  }

  get #isBusy(): boolean {
    return this.chats.some(isBusy);
  }

  get #dueAct(): Act | undefined {
    const [act] = this.#remainingActs;
    if (act && 'after' in act && act.after) return this.moments.at(-1)?.title === act.after ? act : undefined;
    return this.#isBusy || this.#events.next ? undefined : act;
  }

  #checkForMissedAct(): void {
    const [act] = this.#remainingActs;
    if (this.ended || this.next || !act || !('after' in act)) return;
    throw new Error(`“${describeAct(act)}” is to follow ${act.after}, but the agent sent no such event.`);
  }

  async #perform(act: Act): Promise<void> {
    if ('reload' in act) {
      await new Promise((resolve) => setTimeout(resolve, SAVE_TIME_MS));
      if (!this.ended) this.#mountChats();
      return;
    }
    await performAct(act, this.chats);
    if ('click' in act || 'key' in act) await this.#untilRunStarts();
  }

  #mountChats(): void {
    this.chats = this.#mount();
    for (const chat of this.chats) {
      if (chat.agent) chat.agent = wrapAgent(chat.agent as Agent, (run) => this.#holdingEvents(run));
      this.log.watch(chat);
      chat.addEventListener('copilot-status', () => this.#changed());
      // An upload that fails ends the wait of its message.
      chat.addEventListener('copilot-error', () => this.#changed());
      chat.addEventListener('copilot-submit', () => this.#takeOverUnlessAdvancing());
      chat.addEventListener('click', (event) => void this.#takeOverIfAnswered(chat, event), {
        capture: true,
      });
    }
  }

  #holdingEvents(run: RunAgent): RunAgent {
    return (input, options) => {
      // An MCP app's requests are runs too, but they are no part of the conversation.
      if (input.forwardedProps?.__proxiedMCPRequest) return run(input, options);
      this.#takeOverUnlessAdvancing();
      return this.#events.holdEach(withFallback(run)(input, options), options.signal);
    };
  }

  /** What starts while no moment is being played was started by the viewer. */
  #takeOverUnlessAdvancing(): void {
    if (!this.#advancing) this.#takeOver();
  }

  /**
   * A viewer's answer to one of several questions starts no run, but it changes the turns.
   * A click that changes nothing, such as the submit of an invalid form, leaves the story in charge.
   */
  async #takeOverIfAnswered(chat: CopilotChat, event: Event): Promise<void> {
    const onButton = event.composedPath().some((node) => (node as Element).localName === 'button');
    const storyWillClick = this.#remainingActs.some((act) => 'click' in act);
    if (!event.isTrusted || !onButton || !storyWillClick) return;
    const turnsBefore = chat.turns;
    await nextFrame();
    if (chat.turns !== turnsBefore) this.#takeOver();
  }

  #takeOver(): void {
    this.viewerTookOver = true;
    this.#remainingActs = [];
    this.#changed();
  }

  async #untilRunStarts(): Promise<void> {
    let timeIsUp = false;
    const timer = setTimeout(() => {
      timeIsUp = true;
      this.#recheckCondition?.();
    }, RUN_START_TIME_MS);
    await this.#until(() => timeIsUp || this.#isBusy);
    clearTimeout(timer);
  }

  #untilNextIsKnown(): Promise<void> {
    return this.#until(() => this.next !== undefined || !this.#isBusy);
  }

  async #until(condition: () => boolean): Promise<void> {
    while (!this.ended && !condition()) {
      await new Promise<void>((resolve) => {
        this.#recheckCondition = resolve;
      });
    }
  }

  #changed(): void {
    this.#recheckCondition?.();
    this.#onChange();
  }
}
