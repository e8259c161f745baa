import { toJsonSchema } from '../../core/schema/to-json-schema.js';
import { validate } from '../../core/schema/validate.js';
import { isUserMessage } from '../../core/thread/entries.js';
import type { JsonObject } from '../../util/json.js';
import { messageOf } from '../../protocol/problems.js';
import type { GenerativeHost } from '../options.js';
import { Allowance } from '../sandbox/allowance.js';
import type { Sandbox } from '../sandbox/sandbox.js';
import { asText } from '../text.js';

/** The page's `sandboxFunctions`, as the generated code of one chat reaches them. */
export class HostFunctions {
  readonly #host: GenerativeHost;
  readonly #allowance = new Allowance();
  /** The functions whose last call sent a chat message. */
  readonly #senders = new Set<string>();

  constructor(host: GenerativeHost) {
    this.#host = host;
  }

  /** What the model is told that it can call. A function that cannot be described is reported and left out. */
  async describe(): Promise<object[]> {
    const descriptions: object[] = [];
    for (const { name, description, parameters } of this.#host.openGenerativeUI.sandboxFunctions ?? []) {
      try {
        descriptions.push({ name, description, parameters: await toJsonSchema(parameters) });
      } catch (error) {
        const message = `The parameters of the sandbox function "${name}" have no JSON Schema: ${messageOf(error)}`;
        this.#host.conversation.report('invalid-tool', message, error);
      }
    }
    return descriptions;
  }

  /** Arguments and results cross as JSON text, so that neither side gets more than plain data. */
  async call(params: JsonObject, sandbox: Sandbox): Promise<{ json: string | undefined }> {
    const name = asText(params.name);
    const listed = this.#host.openGenerativeUI.sandboxFunctions?.find((candidate) => candidate.name === name);
    if (!listed) throw new Error(`The page offers no function "${name}".`);
    const { value, error } = await validate(listed.parameters, JSON.parse(asText(params.json)));
    if (error !== undefined) throw new Error(`Invalid arguments for "${name}": ${error}`);

    // A function that sends messages shows itself by its effect, and draws on the allowance while it keeps that up.
    if (this.#senders.has(name)) this.#allowance.spend(sandbox);
    const before = this.#countMessages();
    try {
      const result = listed.handler(value as JsonObject);
      if (this.#countMessages() > before) this.#senders.add(name);
      return { json: JSON.stringify(await result) };
    } finally {
      if (this.#countMessages() > before) this.#senders.add(name);
      else this.#senders.delete(name);
    }
  }

  #countMessages(): number {
    const { entries, queued } = this.#host.conversation;
    return entries.filter(isUserMessage).length + queued.length;
  }
}
