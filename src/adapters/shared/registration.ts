import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { HandlerContext } from '../../core/props.js';
import type { ApprovalOptions, CardOptions, Mountable, Undo } from '../../core/registry/types.js';
import type { JsonSchema, Schema } from '../../core/schema/types.js';

/** A schema for `Args`: a Standard Schema, from which they are inferred, or a JSON Schema. */
export type SchemaOf<Args> =
  StandardSchemaV1<unknown, Args> | (JsonSchema & { readonly '~standard'?: never });

/** The fields of a registration that are the same in every framework. */
export interface NamedFields<S> {
  name: string;
  parameters?: S;
  /** Limits the registration to one agent. */
  agentId?: string;
}

export interface ToolFields<Args, Data = unknown>
  extends NamedFields<SchemaOf<Args>>, CardOptions<Args, SchemaOf<Data>> {
  /** Tells the model what the tool is for. */
  description?: string;
  /** Whether the tool is offered. It is read on every run. */
  available?: boolean | (() => boolean);
}

export interface FrontendToolFields<Args, Data = unknown>
  extends ToolFields<Args, Data>, ApprovalOptions<Args> {
  handler: (args: Args, context: HandlerContext) => unknown;
  /** With `false`, a successful result waits for the next message instead of starting a run. */
  followUp?: boolean;
}

/** The same config, in which one field may be left out. */
export type WithOptional<Config, Field extends keyof Config> = Omit<Config, Field> &
  Partial<Pick<Config, Field>>;

/** An entry of the provider's `renderToolCalls`. */
export interface ToolCallRenderer {
  name: string;
  args?: Schema;
  agentId?: string;
  render: object;
  renderError?: object;
  renderApproval?: object;
}

export const toolKey = ({ agentId, name }: NamedFields<unknown>): string => `${agentId ?? ''}:${name}`;

/** Keys each entry by its agent and tool. If two have the same key, the later one is kept. */
export const keyByTool = (entries: readonly ToolCallRenderer[] = []): Map<string, ToolCallRenderer> =>
  new Map(entries.map((entry) => [toolKey(entry), entry]));

export type ToolMethod =
  'registerRenderTool' | 'registerFrontendTool' | 'registerHumanInTheLoop' | 'registerComponent';

const LIVE_FIELDS = [
  'name',
  'agentId',
  'parameters',
  'description',
  'available',
  'followUp',
  'handler',
  'title',
  'resultSchema',
  'isError',
  'group',
  'needsApproval',
  'allowEdit',
  'allowAlways',
];

/**
 * Returns a config for the registry whose fields are getters of the host's latest config, apart from those in
 * `fixed`. Its type fits every `register…` method, because the registry validates it at run time.
 */
export function liveConfig(latest: () => object, fixed: object): never {
  const config = { ...fixed };
  for (const field of LIVE_FIELDS) {
    if (!(field in fixed)) Object.defineProperty(config, field, { get: () => Reflect.get(latest(), field) });
  }
  return config as never;
}

/** Calls one of the registry's methods for tools with what `liveConfig` returned. */
export const registerTool = (
  registry: Record<ToolMethod, (config: never) => Undo>,
  method: ToolMethod,
  config: never,
): Undo => registry[method](config);

/** Returns `renderer` if `render` is a function or a component. Any other value is left for the registry to validate. */
export const toMountable = (render: unknown, renderer: Mountable<never>): unknown =>
  render instanceof Object ? renderer : (render ?? undefined);

export const missingProviderError = (hook: string): Error =>
  new Error(`${hook} needs a provider. Add <CopilotKitProvider> above the component that calls it.`);
