import { ConditionalContext } from '../conditional-context.js';
import type { GenerativeHost } from '../options.js';
import { tool } from './tool.js';

/** The built-in card may never come: the page can have its own renderer, and a hidden tab draws nothing. */
const MOUNT_TIMEOUT = 500;
/** Longer than the sandbox waits before it reports that it did not start. */
const START_TIMEOUT = 20_000;
const MAX_ERROR_LENGTH = 300;

const LATE_ERRORS = `Errors that the pages made by ${tool.name} ran into in the user's browser, by tool call id`;

/** How one generated page is doing. Its card writes this. */
export interface Outcome {
  toolCallId: string;
  /** The scripts have run, or the page has failed. */
  settled: boolean;
  error?: string;
}

/** Tells the model whether its pages work: in the tool's result, and as context for an error that comes later. */
export class Outcomes {
  readonly #byCard = new Map<object, Outcome>();
  /** The tool calls whose result already named their error. */
  readonly #errorsInResults = new Set<string>();
  readonly #changes = new EventTarget();
  readonly #context: ConditionalContext;

  constructor(host: GenerativeHost) {
    this.#context = new ConditionalContext(host);
  }

  set(card: object, outcome: Outcome): void {
    this.#byCard.set(card, { ...outcome, error: outcome.error?.slice(0, MAX_ERROR_LENGTH) });
    this.#onChange();
  }

  delete(card: object): void {
    this.#byCard.delete(card);
    this.#onChange();
  }

  /** Waits until a call's scripts have run, and returns the result for the model. */
  async resultOf(toolCallId: string, signal: AbortSignal): Promise<string> {
    const find = () => [...this.#byCard.values()].findLast((outcome) => outcome.toolCallId === toolCallId);
    await this.#waitUntil(() => find() !== undefined, MOUNT_TIMEOUT, signal);
    await this.#waitUntil(() => find()?.settled !== false, START_TIMEOUT, signal);

    const error = find()?.error;
    if (error === undefined) return 'UI generated';
    this.#errorsInResults.add(toolCallId);
    this.#onChange();
    return `The page failed in the user's browser: ${error}`;
  }

  #onChange(): void {
    const lateErrors = [...this.#byCard.values()]
      .filter(({ toolCallId, error }) => error !== undefined && !this.#errorsInResults.has(toolCallId))
      .map(({ toolCallId, error }) => [toolCallId, error]);
    if (lateErrors.length > 0) this.#context.set(LATE_ERRORS, JSON.stringify(Object.fromEntries(lateErrors)));
    else this.#context.clear();
    this.#changes.dispatchEvent(new Event('change'));
  }

  /** Resolves when the condition holds, when the time is up, or on abort. */
  #waitUntil(condition: () => boolean, timeout: number, signal: AbortSignal): Promise<void> {
    if (condition() || signal.aborted) return Promise.resolve();
    return new Promise((resolve) => {
      const finish = (): void => {
        clearTimeout(timer);
        signal.removeEventListener('abort', finish);
        this.#changes.removeEventListener('change', check);
        resolve();
      };
      const check = (): void => {
        if (condition()) finish();
      };
      const timer = setTimeout(finish, timeout);
      signal.addEventListener('abort', finish);
      this.#changes.addEventListener('change', check);
    });
  }
}
