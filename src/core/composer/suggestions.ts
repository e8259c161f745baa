import { messageOf } from '../../protocol/problems.js';
import { reuseUnchanged } from '../../util/json.js';
import type { SuggestionsConfig } from '../registry/types.js';
import type { RunContext } from '../run/run-context.js';
import type { Thread } from '../threads/thread.js';
import type { Turn } from '../view-model/types.js';
import { isSuggestion } from './is-suggestion.js';
import type { SuggestedMessage, Suggestion, SuggestionSource } from './types.js';

export interface SuggestionsOptions {
  context: RunContext;
  thread(): Thread;
  lastTurn(): Turn | undefined;
  onChange(): void;
}

/** The suggestions that were asked for after one reply. */
interface Round {
  replyId: string;
  controller: AbortController;
  results: Map<SuggestionsConfig, readonly Suggestion[]>;
}

const isList = (source: unknown): source is readonly Suggestion[] => Array.isArray(source);

const toSuggestedMessage = (suggestion: Suggestion): SuggestedMessage =>
  typeof suggestion === 'string'
    ? { title: suggestion, message: suggestion }
    : { title: suggestion.title, message: suggestion.message };

/**
 * Decides which prompts a conversation offers. A fixed list shows whenever it is idle. Any other source is asked
 * once after each whole reply, and what it gives is dropped as soon as the thread moves on.
 */
export class Suggestions {
  readonly #options: SuggestionsOptions;
  /** The conversation's own option, in the shape of a registration. */
  readonly #own: SuggestionsConfig;
  #value: readonly SuggestedMessage[] = [];
  #round?: Round;
  #wasRunning = false;

  constructor(options: SuggestionsOptions) {
    this.#options = options;
    this.#own = {
      get suggestions() {
        return options.context.options.suggestions;
      },
    };
  }

  /** It is the same array for as long as its contents are the same. */
  get value(): readonly SuggestedMessage[] {
    const isIdle = this.#options.context.agent.status === 'idle';
    const offered = isIdle ? this.#configs.flatMap((config) => this.#offeredBy(config)) : [];
    this.#value = reuseUnchanged(this.#value, offered.map(toSuggestedMessage));
    return this.#value;
  }

  /** Call this when the status or the list of turns may have changed. */
  update(): void {
    const { status } = this.#options.context.agent;
    const hasFinished = this.#wasRunning && status === 'idle';
    if (this.#round && (status !== 'idle' || this.#options.lastTurn()?.id !== this.#round.replyId)) {
      this.reset();
    }
    this.#wasRunning = status === 'running';
    if (hasFinished) this.#startRound();
  }

  /**
   * Call this when the option is another value. A framework may pass a new function with each render, so a change is
   * announced only if other prompts are offered. Otherwise it would render again without end.
   */
  sourceChanged(): void {
    const before = this.#value;
    if (this.value !== before) this.#options.onChange();
  }

  /** Aborts what is being asked, and forgets what was given. */
  reset(): void {
    this.#round?.controller.abort();
    this.#round = undefined;
    this.#wasRunning = false;
  }

  get #configs(): SuggestionsConfig[] {
    return [this.#own, ...this.#options.context.scope.visible('suggestions')];
  }

  #offeredBy(config: SuggestionsConfig): readonly Suggestion[] {
    const source = config.suggestions;
    if (!source) return [];
    return isList(source) ? source.filter(isSuggestion) : (this.#round?.results.get(config) ?? []);
  }

  #startRound(): void {
    const asked = this.#configs.filter(({ suggestions }) => suggestions && !isList(suggestions));
    if (!asked.length) return;
    const reply = this.#options.lastTurn();
    if (reply?.role !== 'assistant' || reply.interrupted || this.#options.thread().run.failure) return;
    const round: Round = { replyId: reply.id, controller: new AbortController(), results: new Map() };
    this.#round = round;
    for (const config of asked) void this.#ask(config, config.suggestions!, round);
  }

  async #ask(config: SuggestionsConfig, source: SuggestionSource, round: Round): Promise<void> {
    const { context, thread, onChange } = this.#options;
    const { signal } = round.controller;
    try {
      const { askForSuggestions } = await import('./ask-for-suggestions.js');
      if (signal.aborted) return;
      round.results.set(config, await askForSuggestions(source, context, thread(), signal));
    } catch (error) {
      if (signal.aborted) return;
      context.report('suggestions-failed', `There are no suggestions: ${messageOf(error)}`, error);
    }
    if (!signal.aborted) onChange();
  }
}
