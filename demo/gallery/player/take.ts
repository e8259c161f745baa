import type { RunAgentInput } from '@ag-ui/core';
import type { CopilotChat } from 'copilot-chat-element';
import { describeAct, perform, startsRun, type Act } from './acts.js';
import { Gate, type Agent } from './gate.js';
import { Log, summarise } from './log.js';
import { withUnderstudy } from './understudy.js';

/** What can be played: a way to put fresh chats on the stage, and what a person then does with them. */
export interface Scene {
  mount(): CopilotChat[];
  acts: readonly Act[];
}

/** One step of the timeline: an act of the person, or an event from the agent. */
export type Moment = { title: string; summary: string; act?: Act };

/** The longest that `persist` takes to store a change. */
const SAVE_TIME = 500;

/** One performance of a scene, which only moves forwards. Going back takes a new one. */
export class Take {
  chats: CopilotChat[] = [];
  readonly log: Log;
  /** What has happened so far. */
  readonly moments: Moment[] = [];
  /** Whether the viewer has taken over from the person in the story. */
  offScript = false;
  ended = false;

  readonly #scene: Scene;
  readonly #onChange: () => void;
  readonly #gate = new Gate(() => this.#changed());
  #acts: Act[];
  #advancing = false;
  #wake?: () => void;

  constructor(scene: Scene, onChange: () => void) {
    this.#scene = scene;
    this.#acts = [...scene.acts];
    this.#onChange = onChange;
    this.log = new Log(onChange);
  }

  async start(): Promise<void> {
    this.#mount();
    for (const chat of this.chats) if (chat.hasAttribute('persist')) await chat.clearThreads();
    await this.#settled();
  }

  /** Gives up whatever the take is waiting for. */
  end(): void {
    this.ended = true;
    this.#wake?.();
  }

  /** What `advance` would do. */
  get next(): Moment | undefined {
    const act = this.#dueAct;
    if (act) return { title: describeAct(act), summary: '', act };
    const event = this.#gate.next;
    return event && { title: event.type, summary: summarise(event) };
  }

  /** Plays the next moment, and resolves when the one after it is ready or there is none. */
  async advance(): Promise<void> {
    const moment = this.next;
    if (!moment) return;
    this.moments.push(moment);
    this.#advancing = true;
    if (moment.act) await this.#act(this.#acts.shift()!);
    else this.#gate.release();
    await this.#settled();
    this.#advancing = false;
  }

  get #atRest(): boolean {
    return this.chats.every(({ status }) => status === 'idle' || status === 'waiting');
  }

  get #dueAct(): Act | undefined {
    const [act] = this.#acts;
    const after = act && 'after' in act && act.after;
    const due = after ? this.moments.at(-1)?.title === after : this.#atRest && !this.#gate.next;
    return due ? act : undefined;
  }

  async #act(act: Act): Promise<void> {
    if ('reload' in act) {
      await new Promise((resolve) => setTimeout(resolve, SAVE_TIME));
      if (!this.ended) this.#mount();
    } else await perform(act, this.chats);
    if (startsRun(act)) await this.#until(() => this.#gate.next !== undefined);
  }

  #mount(): void {
    this.chats = this.#scene.mount();
    for (const chat of this.chats) {
      const agent = chat.agent as Agent;
      chat.agent = {
        run: (input: RunAgentInput, { signal }: { signal: AbortSignal }) => this.#run(agent, input, signal),
      };
      this.log.watch(chat);
      chat.addEventListener('copilot-status', () => this.#changed());
      chat.addEventListener('copilot-submit', () => this.#advancing || this.#leaveScript());
      chat.addEventListener('click', (event) => this.#noticeClick(event), { capture: true });
    }
  }

  async *#run(agent: Agent, input: RunAgentInput, signal: AbortSignal): ReturnType<Agent['run']> {
    // An MCP app's requests are runs too, but no part of the conversation.
    if (input.forwardedProps?.__proxiedMCPRequest) return yield* agent.run(input, { signal });
    // Neither an act nor an event led to this run, so the viewer did.
    if (!this.#advancing) this.#leaveScript();
    yield* this.#gate.run(withUnderstudy(agent), input, signal);
  }

  /** A viewer who presses a button while the story has its own to press has answered in its place. */
  #noticeClick(event: Event): void {
    const pressed =
      event.isTrusted && event.composedPath().some((node) => (node as Element).localName === 'button');
    if (pressed && this.#acts.some((act) => 'click' in act)) this.#leaveScript();
  }

  #leaveScript(): void {
    this.offScript = true;
    this.#acts = [];
    this.#changed();
  }

  #settled(): Promise<void> {
    return this.#until(() => this.next !== undefined || this.#atRest);
  }

  async #until(condition: () => boolean): Promise<void> {
    while (!this.ended && !condition()) await new Promise<void>((resolve) => (this.#wake = resolve));
  }

  #changed(): void {
    this.#wake?.();
    this.#onChange();
  }
}
