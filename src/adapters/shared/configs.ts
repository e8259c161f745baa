import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { HandlerContext } from '../../core/props.js';
import type { Mountable } from '../../core/registry/types.js';
import type { JsonSchema, Schema } from '../../core/schema/types.js';

/** A schema that lets `Args` through: a Standard Schema, from which they are inferred, or a JSON Schema. */
export type SchemaOf<Args> =
  StandardSchemaV1<unknown, Args> | (JsonSchema & { readonly '~standard'?: never });

/** The fields of a registration that are the same in every framework. */
export interface NamedFields<S> {
  name: string;
  parameters?: S;
  /** Limits the registration to one agent. */
  agentId?: string;
}

export interface ToolFields<Args> extends NamedFields<SchemaOf<Args>> {
  /** Tells the model what the tool is for. */
  description?: string;
  /** Whether the tool is offered. It is read on every run. */
  available?: boolean | (() => boolean);
}

export interface FrontendToolFields<Args> extends ToolFields<Args> {
  handler: (args: Args, context: HandlerContext) => unknown;
  /** With `false`, a successful result waits for the next message instead of starting a run. */
  followUp?: boolean;
}

/** An entry of the provider's `renderToolCalls`. */
export interface ToolCallRenderer {
  name: string;
  args?: Schema;
  agentId?: string;
  render: object;
  renderError?: object;
}

/** The entries under keys that name their agent and tool. Of two with the same key, the later is kept. */
export const byTool = (entries: readonly ToolCallRenderer[] = []): Map<string, ToolCallRenderer> =>
  new Map(entries.map((entry) => [`${entry.agentId ?? ''}:${entry.name}`, entry]));

export type ToolMethod =
  'registerRenderTool' | 'registerFrontendTool' | 'registerHumanInTheLoop' | 'registerComponent';

const LIVE_FIELDS = ['name', 'agentId', 'parameters', 'description', 'available', 'followUp', 'handler'];

/**
 * A config for the registry that always reads the host's latest, so nothing in it goes stale.
 * The registry checks it, which is why it may pass for any kind.
 */
export function liveConfig(latest: () => object, own: object): never {
  const config = { ...own };
  for (const field of LIVE_FIELDS) {
    if (!(field in own)) Object.defineProperty(config, field, { get: () => Reflect.get(latest(), field) });
  }
  return config as never;
}

/** `renderer` for a function or a component. Anything else is for the registry to accept or refuse. */
export const standIn = (render: unknown, renderer: Mountable<never>): unknown =>
  render instanceof Object ? renderer : (render ?? undefined);

/** Says what is missing where a hook finds no provider. */
export const noProvider = (hook: string): Error =>
  new Error(`${hook} needs a provider. Add <CopilotKitProvider> above the component that calls it.`);
