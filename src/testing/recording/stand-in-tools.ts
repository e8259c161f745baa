import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { Conversation } from '../../headless/conversation.js';
import { deepEqual } from '../../util/json.js';
import { browserToolsOf } from './chat.js';
import type { RecordedTool, VerdictEntry } from './format.js';

/** Registers a tool for each recorded one that the replaying chat lacks. Its calls get the built-in card. */
export class StandInTools {
  readonly #conversation: Conversation;
  readonly #verdicts: VerdictEntry[];
  /** The latest recorded settings of each tool that has a stand-in. */
  readonly #settings = new Map<string, RecordedTool>();

  constructor(conversation: Conversation, verdicts: VerdictEntry[]) {
    this.#conversation = conversation;
    this.#verdicts = verdicts;
  }

  update(tools: readonly RecordedTool[]): void {
    const registered = new Set(browserToolsOf(this.#conversation).map(({ config }) => config.name));
    for (const tool of tools) {
      const needsStandIn = !registered.has(tool.name) && !this.has(tool.name);
      if (needsStandIn || this.has(tool.name)) this.#settings.set(tool.name, tool);
      if (needsStandIn) this.#register(tool);
    }
  }

  has(name: string): boolean {
    return this.#settings.has(name);
  }

  #register({ name, kind, followUp, allowEdit, allowAlways }: RecordedTool): void {
    const needsApproval = (args: unknown): boolean | string => {
      const verdict = this.#verdictOn('needsApproval', name, args);
      return verdict ? (verdict.message ?? true) : false;
    };
    this.#conversation.builtins.addTool(kind, {
      name,
      followUp,
      allowEdit,
      allowAlways,
      needsApproval,
      available: () => this.#settings.get(name)!.available,
      parameters: this.#schemaOf(name),
    });
  }

  #verdictOn(type: VerdictEntry['type'], tool: string, args: unknown): VerdictEntry | undefined {
    return this.#verdicts.find(
      (entry) => entry.type === type && entry.tool === tool && deepEqual(entry.args, args),
    );
  }

  /** A schema that refuses exactly the arguments that the recorded tool's schema refused. */
  #schemaOf(tool: string): StandardSchemaV1 {
    const validate = (value: unknown): StandardSchemaV1.Result<unknown> => {
      const refusal = this.#verdictOn('invalidArguments', tool, value);
      return refusal ? { issues: [{ message: refusal.message! }] } : { value };
    };
    const jsonSchema = { input: () => ({ type: 'object' }) };
    const standard = { version: 1 as const, vendor: 'copilot-chat-element', validate, jsonSchema };
    return { '~standard': standard };
  }
}
