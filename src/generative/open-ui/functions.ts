import { toJsonSchema } from '../../core/schema/to-json-schema.js';
import { validate } from '../../core/schema/validate.js';
import type { JsonObject } from '../../util/json.js';
import { messageOf } from '../../protocol/problems.js';
import type { GenerativeHost } from '../options.js';
import { MessageRateLimit } from '../sandbox/message-rate-limit.js';
import type { Sandbox } from '../sandbox/sandbox.js';
import { asText } from '../text.js';

/** Lets the generated code of one chat call the page's `sandboxFunctions`. */
export class SandboxFunctions {
  readonly #host: GenerativeHost;
  readonly #messageLimit = new MessageRateLimit();
  /** The names of the functions whose last call sent a chat message. */
  readonly #senders = new Set<string>();

  constructor(host: GenerativeHost) {
    this.#host = host;
  }

  /** Describes the functions for the model. One whose schema cannot be converted is reported and left out. */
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

    // Nothing declares that a function sends messages. One that did so last time counts against the limit this time.
    if (this.#senders.has(name)) this.#messageLimit.consume(sandbox);
    const countBefore = this.#countMessages();
    try {
      const result = listed.handler(value as JsonObject);
      // Checked before awaiting too, so that calls made in parallel are counted.
      if (this.#countMessages() > countBefore) this.#senders.add(name);
      return { json: JSON.stringify(await result) };
    } finally {
      if (this.#countMessages() > countBefore) this.#senders.add(name);
      else this.#senders.delete(name);
    }
  }

  #countMessages(): number {
    const { turns, queued } = this.#host.conversation;
    return turns.filter(({ role }) => role === 'user').length + queued.length;
  }
}
