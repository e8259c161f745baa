import { toJsonSchema } from '../schema/to-json-schema.js';
import { toText } from '../../util/json.js';
import { messageOf, type Report } from '../../protocol/problems.js';
import type { Context, Interrupt, Tool } from '../../protocol/types.js';
import {
  type AnyToolConfig,
  type BrowserTool,
  type Registered,
  type Registry,
  type Table,
  schemaProblem,
} from './registry.js';

const read = (value: unknown): unknown => (typeof value === 'function' ? value() : value);

/** What one agent can see of a conversation's registries, and the order in which it is looked up. */
export class Scope {
  readonly #reportedMatches = new WeakSet<object>();

  /** Earlier registries win. */
  constructor(
    private readonly registries: Registry[],
    private readonly agentId: () => string,
    private readonly report: Report,
  ) {}

  /** The browser's tool of that name, even a removed one. With none, the call is the server's. */
  tool(name: string): BrowserTool | undefined {
    const tools = this.#named('tool', name);
    return tools.find((tool) => !tool.removed) ?? tools[0];
  }

  isAvailable({ removed, config }: BrowserTool): boolean {
    try {
      return !removed && !!(read(config.available) ?? true);
    } catch (error) {
      this.report(
        'invalid-tool',
        `"available" of the tool "${config.name}" threw: ${messageOf(error)}`,
        error,
      );
      return false;
    }
  }

  /** The renderers that match, best first: this agent's name, the unscoped name, then `*` likewise. */
  renderers<T extends Table>(table: T, name: string): Registered<T>[] {
    return [...this.#named(table, name), ...this.#named(table, '*')];
  }

  /** An option of the calls to a tool. A renderer of that name wins, then the tool itself, then a `*` renderer. */
  callOption<Field extends keyof AnyToolConfig>(
    name: string,
    field: Field,
  ): AnyToolConfig[Field] | undefined {
    const sources = [...this.#named('renderer', name), this.tool(name), ...this.#named('renderer', '*')];
    return sources.find((source) => source?.config[field] !== undefined)?.config[field];
  }

  groupRenderer(): Registered<'group'> | undefined {
    return this.#named('group', '*')[0];
  }

  interruptRenderer(interrupt: Interrupt): Registered<'interrupt'> | undefined {
    const accepts = ({ agentId, reason, enabled }: Registered<'interrupt'>): boolean => {
      try {
        const inScope = (!agentId || agentId === this.agentId()) && (!reason || reason === interrupt.reason);
        return inScope && !!enabled?.(interrupt);
      } catch (error) {
        this.report(
          'renderer-failed',
          `"enabled" of an interrupt renderer threw: ${messageOf(error)}`,
          error,
        );
        return false;
      }
    };
    return this.#all('interrupt').reverse().find(accepts) ?? this.renderers('interrupt', interrupt.reason)[0];
  }

  codeRenderer(language: string): Registered<'code'> | undefined {
    return this.#named('code', language.toLowerCase())[0];
  }

  /**
   * The newest renderer that picks a link, this agent's before the unscoped ones. A link that is not safe
   * to open is offered only to renderers that name its scheme.
   */
  linkRenderer(link: { href: string; scheme?: string; isSafe: boolean }): Registered<'link'> | undefined {
    const isOffered = ({ schemes }: Registered<'link'>): boolean =>
      link.isSafe || !!schemes?.some((scheme) => scheme.toLowerCase() === link.scheme);
    for (const registry of this.registries) {
      const offered = registry.all('link').reverse().filter(isOffered);
      const own = offered.filter(({ agentId }) => agentId && agentId === this.agentId());
      const unscoped = offered.filter(({ agentId }) => !agentId);
      const found = [...own, ...unscoped].find((renderer) => this.#matches(renderer, link.href));
      if (found) return found;
    }
    return undefined;
  }

  trigger(character: string): Registered<'trigger'> | undefined {
    return this.#named('trigger', character)[0];
  }

  /** The entries of a table that this agent can see, oldest first. */
  visible<T extends 'code' | 'link' | 'message' | 'trigger' | 'suggestions'>(table: T): Registered<T>[] {
    return this.#all(table).filter(({ agentId }) => !agentId || agentId === this.agentId());
  }

  /** Every code and link renderer that this agent can see. */
  markdownRenderers(): Registered<'code' | 'link'>[] {
    return [...this.visible('code'), ...this.visible('link')];
  }

  /** The tools to offer on a request, one for each name. One that cannot be described is reported and left out. */
  async tools(): Promise<Tool[]> {
    const tools: Tool[] = [];
    for (const tool of this.#all('tool')) {
      const { name, description = '' } = tool.config;
      if (this.tool(name) !== tool || !this.isAvailable(tool)) continue;
      const purpose = tool.kind === 'component' ? `Shows the user the "${name}" component in the chat. ` : '';
      try {
        // If the converter could not be fetched when the tool was registered, it may be now.
        const parameters = await Promise.resolve(tool.schema).catch(() => toJsonSchema(tool.parameters));
        tools.push({ name, description: (purpose + description).trim(), parameters });
      } catch (error) {
        this.report('invalid-tool', schemaProblem(name, error), error);
      }
    }
    return tools;
  }

  /** The context to send on a request. An entry that cannot be read is reported and left out. */
  context(): Context[] {
    return this.#all('context').flatMap((entry) => {
      try {
        return { description: entry.description, value: toText(read(entry.value)) };
      } catch (error) {
        this.report(
          'context-failed',
          `The context "${entry.description}" was not sent: ${messageOf(error)}`,
          error,
        );
        return [];
      }
    });
  }

  #matches(renderer: Registered<'link'>, href: string): boolean {
    try {
      return !!renderer.match(href);
    } catch (error) {
      // A link is looked up again for every delta of its paragraph, so only the first throw is reported.
      if (this.#reportedMatches.has(renderer)) return false;
      this.#reportedMatches.add(renderer);
      this.report('renderer-failed', `"match" of a link renderer threw: ${messageOf(error)}`, error);
      return false;
    }
  }

  #named<T extends Table>(table: T, name: string): Registered<T>[] {
    const found = [];
    for (const registry of this.registries)
      found.push(registry.get(table, this.agentId(), name), registry.get(table, undefined, name));
    return found.filter((entry) => entry !== undefined);
  }

  #all<T extends Table>(table: T): Registered<T>[] {
    return this.registries.flatMap((registry) => registry.all(table));
  }
}
