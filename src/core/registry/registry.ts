import { messageOf } from '../../protocol/problems.js';
import { Observable } from '../../util/observable.js';
import { toJsonSchema } from '../schema/to-json-schema.js';
import type { JsonSchema, Schema } from '../schema/types.js';
import { checkConfig } from './check.js';
import type {
  ActivityRendererConfig,
  CodeRendererConfig,
  ComponentConfig,
  ContextConfig,
  FrontendToolConfig,
  FrontendToolOptions,
  GroupRendererConfig,
  HumanInTheLoopConfig,
  InterruptRendererConfig,
  LinkRendererConfig,
  MessageRendererConfig,
  RenderToolOptions,
  SuggestionsConfig,
  ToolRegistry,
  TriggerConfig,
  Undo,
} from './types.js';

/** Any of the four kinds of tool registration. Apart from its name and schema it is read on every use, so fields may be getters. */
export type AnyToolConfig = { name: string } & Partial<FrontendToolConfig<Schema, Schema>>;

export interface BrowserTool {
  kind: 'handler' | 'question' | 'component';
  config: AnyToolConfig;
  parameters?: Schema;
  /** The parameters as they are advertised. */
  schema: JsonSchema | Promise<JsonSchema>;
  /** An undone tool stays on record, so that a late call to it fails instead of passing for the server's. */
  removed?: boolean;
}

interface Tables {
  tool: BrowserTool;
  renderer: { kind?: BrowserTool['kind']; config: AnyToolConfig; parameters?: Schema };
  activity: ActivityRendererConfig;
  interrupt: InterruptRendererConfig;
  code: CodeRendererConfig;
  link: LinkRendererConfig;
  group: GroupRendererConfig;
  context: ContextConfig;
  message: MessageRendererConfig;
  trigger: TriggerConfig;
  suggestions: SuggestionsConfig;
}
export type Table = keyof Tables;
export type Registered<T extends Table> = Tables[T];

interface Row {
  table: Table;
  value: unknown;
  owner: Registry;
}

const keyOf = (table: Table, agentId: string | undefined, name: string): string =>
  `${table}\n${agentId || ''}\n${name}`;

export const schemaProblem = (name: string, error: unknown): string =>
  `The parameters of the tool "${name}" cannot be sent to a model as JSON Schema: ${messageOf(error)}`;

/** Holds what hosts register. It notifies on every change, with a warning when a live tool was replaced. */
export class Registry extends Observable<string | undefined> implements ToolRegistry {
  readonly #ownRows = new Map<unknown, Row>();
  #parent?: Registry;

  get #rows(): Map<unknown, Row> {
    return this.#parent ? this.#parent.#rows : this.#ownRows;
  }

  registerRenderTool<S extends Schema = JsonSchema, R extends Schema = JsonSchema>(
    config: RenderToolOptions<S, R>,
  ): Undo {
    const needsRender = (config?.title ?? config?.renderApproval) === undefined;
    checkConfig('registerRenderTool', config, 'name', ...(needsRender ? (['render'] as const) : []));
    return this.#add(
      'renderer',
      { config: config as AnyToolConfig, parameters: config.parameters },
      config.agentId,
      config.name,
    );
  }

  registerFrontendTool<S extends Schema = JsonSchema, R extends Schema = JsonSchema>(
    config: FrontendToolOptions<S, R>,
  ): Undo {
    checkConfig('registerFrontendTool', config, 'name');
    return this.addTool('handler', config as AnyToolConfig);
  }

  registerHumanInTheLoop<S extends Schema = JsonSchema, R extends Schema = JsonSchema>(
    config: HumanInTheLoopConfig<S, R>,
  ): Undo {
    checkConfig('registerHumanInTheLoop', config, 'name', 'render');
    return this.addTool('question', config as AnyToolConfig);
  }

  registerComponent<S extends Schema = JsonSchema>(config: ComponentConfig<S>): Undo {
    checkConfig('registerComponent', config, 'name', 'render');
    return this.addTool('component', config as AnyToolConfig);
  }

  registerActivityRenderer(config: ActivityRendererConfig): Undo {
    checkConfig('registerActivityRenderer', config, 'activityType', 'render');
    return this.#add('activity', { ...config }, config.agentId, config.activityType);
  }

  registerInterruptRenderer(config: InterruptRendererConfig): Undo {
    checkConfig('registerInterruptRenderer', config, 'render');
    return this.#add(
      'interrupt',
      { ...config },
      config.agentId,
      config.enabled ? undefined : config.reason || '*',
    );
  }

  registerGroupRenderer(config: GroupRendererConfig): Undo {
    checkConfig('registerGroupRenderer', config, 'render');
    return this.#add('group', { ...config }, config.agentId, '*');
  }

  registerCodeRenderer(config: CodeRendererConfig): Undo {
    checkConfig('registerCodeRenderer', config, 'language', 'render');
    return this.#add('code', { ...config }, config.agentId, config.language.toLowerCase());
  }

  registerLinkRenderer(config: LinkRendererConfig): Undo {
    checkConfig('registerLinkRenderer', config, 'match', 'render');
    return this.#add('link', { ...config });
  }

  registerMessageRenderer(config: MessageRendererConfig): Undo {
    checkConfig('registerMessageRenderer', config, 'position', 'render');
    return this.#add('message', { ...config });
  }

  registerTrigger(config: TriggerConfig): Undo {
    checkConfig('registerTrigger', config, 'character', 'search');
    return this.#add('trigger', { ...config }, config.agentId, config.character);
  }

  /** @internal Offers suggestions beside those of the conversation's own option. */
  addSuggestions(config: SuggestionsConfig): Undo {
    return this.#add('suggestions', config);
  }

  addContext(config: ContextConfig): Undo {
    checkConfig('addContext', config, 'description');
    return this.#add('context', config);
  }

  /** @internal The entry with exactly this agent and name. */
  get<T extends Table>(table: T, agentId: string | undefined, name: string): Registered<T> | undefined {
    return this.#rows.get(keyOf(table, agentId, name))?.value as Registered<T> | undefined;
  }

  /** @internal Every entry of a table, oldest first. */
  all<T extends Table>(table: T): Registered<T>[] {
    return [...this.#rows.values()]
      .filter((row) => row.table === table)
      .map((row) => row.value as Registered<T>);
  }

  /**
   * @internal Makes this a view of `parent`, or with nothing a registry of its own again. What was registered
   * through this object moves along, so a chat may be set up before it finds its provider. From then on
   * it is the parent that notifies.
   */
  join(parent: Registry | undefined): void {
    if (parent === this.#parent) return;
    const mine = [...this.#rows].filter(([, row]) => row.owner === this);
    for (const [key] of mine) this.#rows.delete(key);
    this.#changed();
    this.#parent = parent;
    for (const [key, row] of mine) this.#rows.set(key, row);
    this.#changed();
  }

  /** @internal Registers a tool without checking that it has a handler or a renderer. */
  addTool(kind: BrowserTool['kind'], config: AnyToolConfig): Undo {
    const { name, agentId, parameters } = config;
    if (name === '*') throw new TypeError('Only a renderer can have the name "*". A tool needs its own.');
    const tool: BrowserTool = { kind, config, parameters, schema: {} };
    try {
      tool.schema = toJsonSchema(parameters);
    } catch (error) {
      throw new TypeError(schemaProblem(name, error), { cause: error });
    }
    Promise.resolve(tool.schema).catch(() => {}); // A converter's late refusal is reported by the next request.

    const replaced = this.get('tool', agentId, name);
    if (replaced && !replaced.removed) {
      const warning = `The tool "${name}" is already registered. The newer registration replaces it.`;
      console.warn(warning);
      this.#changed(warning);
    }
    const removeRenderer =
      (config.render ?? config.renderError) &&
      this.#add('renderer', { kind, config, parameters }, agentId, name);
    this.#add('tool', tool, agentId, name);
    return () => {
      tool.removed = true;
      if (kind === 'question' && removeRenderer) removeRenderer();
      this.#changed();
    };
  }

  /** A row with a name replaces its namesake. A row without one stands beside the others. */
  #add<T extends Table>(table: T, value: Registered<T>, agentId?: string, name?: string): Undo {
    const row: Row = { table, value, owner: this };
    const key = name ? keyOf(table, agentId, name) : row;
    this.#rows.set(key, row);
    this.#changed();
    return () => {
      if (this.#rows.get(key) !== row) return;
      this.#rows.delete(key);
      this.#changed();
    };
  }

  #changed(warning?: string): void {
    if (this.#parent) this.#parent.#changed(warning);
    else this.notify(warning);
  }
}
