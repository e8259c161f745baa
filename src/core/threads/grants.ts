import { Observable } from '../../util/observable.js';

/** A grant is for one agent's tool. */
export const grantKey = (agentId: string, toolName: string): string => JSON.stringify([agentId, toolName]);

/** The tools that a person has chosen to always allow in one thread. */
export class Grants extends Observable {
  #keys: readonly string[] = [];

  get keys(): readonly string[] {
    return this.#keys;
  }

  has(key: string): boolean {
    return this.#keys.includes(key);
  }

  add(key: string): void {
    if (!this.has(key)) this.load([...this.#keys, key]);
  }

  delete(key: string): void {
    if (this.has(key)) this.load(this.#keys.filter((other) => other !== key));
  }

  load(keys: readonly string[]): void {
    this.#keys = keys;
    this.notify();
  }
}
