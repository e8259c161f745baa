import { messageOf } from '../../protocol/problems.js';
import { isObject, type JsonObject } from '../../util/json.js';

/**
 * The handlers of a guest's requests and notifications, by method. What a handler returns or throws is the response.
 * `signal` aborts if the guest cancels its request.
 */
export type Methods = Record<string, (params: JsonObject, signal: AbortSignal) => unknown>;

const METHOD_NOT_FOUND = -32601;
const SERVER_ERROR = -32000;

/** One end of a JSON-RPC 2.0 connection whose other end is not trusted. */
export class Rpc {
  readonly #post: (message: JsonObject) => void;
  readonly #methods: Methods;
  /** Our requests that have no response yet, by id. */
  readonly #outgoing = new Map<unknown, () => void>();
  /** The guest's requests that have no response yet, by id. */
  readonly #incoming = new Map<unknown, AbortController>();
  #nextId = 1;

  constructor(post: (message: JsonObject) => void, methods: Methods) {
    this.#post = (message) => post({ jsonrpc: '2.0', ...message });
    this.#methods = {
      ...methods,
      'notifications/cancelled': ({ requestId }) => this.#incoming.get(requestId)?.abort(),
    };
  }

  notify(method: string, params: unknown): void {
    this.#post({ method, params });
  }

  /** Resolves on any response, even an error. It stays pending if the guest never responds. */
  request(method: string, params: unknown): Promise<void> {
    const id = this.#nextId++;
    this.#post({ id, method, params });
    return new Promise((resolve) => this.#outgoing.set(id, resolve));
  }

  async receive(message: unknown): Promise<void> {
    if (!isObject(message) || message.jsonrpc !== '2.0') return;
    const { id, method, params } = message;
    if (typeof method !== 'string') {
      this.#outgoing.get(id)?.();
      this.#outgoing.delete(id);
      return;
    }

    const isRequest = id !== undefined;
    const cancellation = new AbortController();
    if (isRequest) this.#incoming.set(id, cancellation);
    const response = await this.#handle(method, isObject(params) ? params : {}, cancellation.signal);
    this.#incoming.delete(id);
    if (isRequest && !cancellation.signal.aborted) this.#post({ id, ...response });
  }

  async #handle(method: string, params: JsonObject, signal: AbortSignal): Promise<JsonObject> {
    if (!Object.hasOwn(this.#methods, method)) {
      return { error: { code: METHOD_NOT_FOUND, message: `The host does not support ${method}.` } };
    }
    try {
      const result = await this.#methods[method]!(params, signal);
      return { result: result ?? {} };
    } catch (error) {
      return { error: { code: SERVER_ERROR, message: messageOf(error) } };
    }
  }
}
