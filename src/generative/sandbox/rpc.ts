import { isObject, type JsonObject } from '../../util/json.js';
import { messageOf } from '../../protocol/problems.js';

/** What a guest may ask for, by method. A handler's result or throw is the answer, if the guest wants one. */
export type Methods = Record<string, (params: JsonObject) => unknown>;

const METHOD_NOT_FOUND = -32601;
const SERVER_ERROR = -32000;

/** One end of a JSON-RPC 2.0 connection whose other end is not trusted. */
export class Rpc {
  readonly #post: (message: JsonObject) => void;
  readonly #methods: Methods;
  readonly #waiting = new Map<unknown, () => void>();
  #lastId = 0;

  constructor(post: (message: JsonObject) => void, methods: Methods) {
    this.#post = (message) => post({ jsonrpc: '2.0', ...message });
    this.#methods = methods;
  }

  notify(method: string, params: unknown): void {
    this.#post({ method, params });
  }

  /** Resolves on any answer. A guest need not give one. */
  request(method: string, params: unknown): Promise<void> {
    const id = ++this.#lastId;
    this.#post({ id, method, params });
    return new Promise((resolve) => this.#waiting.set(id, resolve));
  }

  async receive(message: unknown): Promise<void> {
    if (!isObject(message) || message.jsonrpc !== '2.0') return;
    const { id, method, params } = message;
    if (typeof method !== 'string') {
      this.#waiting.get(id)?.();
      this.#waiting.delete(id);
      return;
    }

    const answer = (outcome: JsonObject): void => {
      if (id !== undefined) this.#post({ id, ...outcome });
    };
    if (!Object.hasOwn(this.#methods, method)) {
      return answer({ error: { code: METHOD_NOT_FOUND, message: `The host does not support ${method}.` } });
    }
    try {
      answer({ result: (await this.#methods[method]!(isObject(params) ? params : {})) ?? {} });
    } catch (error) {
      answer({ error: { code: SERVER_ERROR, message: messageOf(error) } });
    }
  }
}
