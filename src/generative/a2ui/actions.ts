import type { RunOptions } from '../../core/props.js';
import { isObject } from '../../util/json.js';
import type { GenerativeHost } from '../options.js';
import type { Surface } from './surface.js';

interface UserAction {
  name: string;
  sourceComponentId: string;
  timestamp: string;
  context: unknown;
}

interface WaitingAction {
  id: string;
  surface: Surface;
  /** The surface's data when the button was pressed. */
  values: unknown;
  /** The chat was busy, so the wait is long enough to be shown. */
  isQueued: boolean;
}

const idOf = ({ sourceComponentId, timestamp }: UserAction): string => `${sourceComponentId} ${timestamp}`;

/**
 * Sends the actions of one card's surfaces to the agent, each as a run with no new message, and follows what becomes
 * of them. An action counts as sent once the agent has answered its request with any event.
 */
export class ActionSender {
  readonly #host: GenerativeHost;
  readonly #onChange: () => void;
  /** The actions whose runs have not ended. Repeating one of them, as a double click does, is ignored. */
  readonly #underWay = new Set<string>();
  /** The actions whose requests have not been made yet. */
  readonly #waiting = new Set<WaitingAction>();
  /** The id of an action that was dropped by Stop, or whose request failed. */
  #unsentId: string | undefined;

  constructor(host: GenerativeHost, onChange: () => void) {
    this.#host = host;
    this.#onChange = onChange;
  }

  /** The label that tells the person about an action which has not reached the agent, if there is one. */
  get note(): 'uiActionQueued' | 'uiActionNotSent' | undefined {
    if ([...this.#waiting].some(({ isQueued }) => isQueued)) return 'uiActionQueued';
    return this.#unsentId === undefined ? undefined : 'uiActionNotSent';
  }

  /** Returns the id to store. A waiting action counts as unsent, because the queue does not outlive the page. */
  save(): string | undefined {
    return this.#unsentId ?? [...this.#waiting].at(-1)?.id;
  }

  restore(unsentId: unknown): void {
    this.#unsentId = typeof unsentId === 'string' ? unsentId : undefined;
  }

  async send(surface: Surface, action: UserAction): Promise<void> {
    const { conversation } = this.#host;
    const key = JSON.stringify([surface.id, action.name, action.sourceComponentId, action.context]);
    if (this.#underWay.has(key)) return;
    const waiting = {
      id: idOf(action),
      surface,
      values: surface.copyValues(),
      isQueued: conversation.status !== 'idle',
    };
    this.#underWay.add(key);
    this.#waiting.add(waiting);
    this.#unsentId = undefined;
    this.#onChange();

    await conversation.runAction({
      forwardedProps: { a2uiAction: { userAction: action } },
      description: `performed the action "${action.name}" in a generated interface`,
      storeForRetry: !surface.hasSecrets,
    });
    this.#underWay.delete(key);
    const wasDropped = this.#waiting.delete(waiting);
    if (wasDropped) this.#markUnsent(waiting.id);
  }

  /** Called before every request. It may carry one of this card's actions, for the first time or on Retry. */
  beforeRequest({ forwardedProps }: RunOptions): void {
    const carried = forwardedProps?.a2uiAction;
    if (!isObject(carried) || !isObject(carried.userAction)) return;
    const id = idOf(carried.userAction as unknown as UserAction);
    const waiting = [...this.#waiting].find((each) => each.id === id);
    if (waiting) {
      this.#waiting.delete(waiting);
      waiting.surface.markSent(waiting.values);
    } else if (id === this.#unsentId) {
      this.#unsentId = undefined;
    } else {
      return;
    }
    this.#onChange();
    this.#watchRequest(id);
  }

  /** Marks the action as unsent if the chat comes to rest before any event has arrived. */
  #watchRequest(id: string): void {
    const { conversation } = this.#host;
    const stopWatching = (): void => subscriptions.forEach((unsubscribe) => unsubscribe());
    const subscriptions = [
      conversation.on('event', stopWatching),
      conversation.on('change', () => {
        if (conversation.status === 'running') return;
        stopWatching();
        this.#markUnsent(id);
      }),
    ];
  }

  #markUnsent(id: string): void {
    this.#unsentId = id;
    this.#onChange();
  }
}
