import { DestroyRef, inject, Injector, NgZone, runInInjectionContext } from '@angular/core';
import { liveConfig, type WithOptional } from '../shared/registration.js';
import type { HandlerContext } from '../../core/props.js';
import type { Registry } from '../../core/registry/registry.js';
import type { ContextConfig, Undo } from '../../core/registry/types.js';
import type { UnknownArgs } from '../../core/schema/types.js';
import { ARGUMENTS, injectRenderer } from './cards.js';
import { injectProvider } from './inject-provider.js';
import type {
  ApprovalComponent,
  ComponentConfig,
  Components,
  FrontendToolConfig,
  HumanInTheLoopConfig,
  RenderToolCallOptions,
  ResultFitsCard,
} from './types.js';

export function injectRegistry(caller: string): Registry {
  return injectProvider(caller).registry;
}

const injectRenderers = <Args, Data>({
  component,
  errorComponent,
  approvalComponent,
}: Components<Args, Data> & ApprovalComponent<Args>): object => ({
  render: injectRenderer('component', component),
  renderError: injectRenderer('errorComponent', errorComponent),
  renderApproval: injectRenderer('approvalComponent', approvalComponent, 'approval'),
});

function requireComponent<Args, Data>(caller: string, { component }: Components<Args, Data>): void {
  if (!component) throw new TypeError(`${caller} needs a "component".`);
}

export const undoOnDestroy = (undo: Undo): void => void inject(DestroyRef).onDestroy(undo);

/**
 * A tool that runs in the browser. Its `handler` and `needsApproval` may call `inject()`. Destroying the injector removes the tool and
 * keeps its renderer.
 */
export function registerFrontendTool<
  Args extends UnknownArgs = UnknownArgs,
  Data = unknown,
  CardData = unknown,
>(tool: WithOptional<FrontendToolConfig<Args, Data>, 'handler'> & ResultFitsCard<CardData>): void {
  const registry = injectRegistry('registerFrontendTool');
  const zone = inject(NgZone);
  const injector = inject(Injector);
  const run = (args: Args, context: HandlerContext): unknown =>
    zone.run(() => runInInjectionContext(injector, () => tool.handler?.(args, context)));
  const handler = typeof tool.handler === 'function' ? run : tool.handler;
  const { needsApproval: rule } = tool;
  const inContext = typeof rule === 'function' && {
    needsApproval: (args: Args) => runInInjectionContext(injector, () => rule(args)),
  };
  const fixed = { ...injectRenderers(tool), ...inContext, handler };
  undoOnDestroy(registry.registerFrontendTool(liveConfig(() => tool, fixed)));
}

/** A tool that a person answers through `toolCall().respond`. Destroying the injector removes it and its renderer. */
export function registerHumanInTheLoop<
  Args extends UnknownArgs = UnknownArgs,
  Data = unknown,
  CardData = unknown,
>(tool: HumanInTheLoopConfig<Args, Data> & ResultFitsCard<CardData>): void {
  const registry = injectRegistry('registerHumanInTheLoop');
  requireComponent('registerHumanInTheLoop', tool);
  undoOnDestroy(registry.registerHumanInTheLoop(liveConfig(() => tool, injectRenderers(tool))));
}

/** A tool that only shows a component, which has an input for each argument. Its renderer outlives the injector. */
export function registerComponent<Args extends UnknownArgs = UnknownArgs>(tool: ComponentConfig<Args>): void {
  const registry = injectRegistry('registerComponent');
  if (!tool.component) throw new TypeError('registerComponent needs a "component".');
  const render = injectRenderer('component', tool.component, ARGUMENTS);
  const renderError = injectRenderer('errorComponent', tool.errorComponent);
  undoOnDestroy(registry.registerComponent(liveConfig(() => tool, { render, renderError })));
}

/** Draws the calls of a tool that runs on the server. The renderer outlives the injector. */
export function registerRenderToolCall<
  Args extends UnknownArgs = UnknownArgs,
  Data = unknown,
  CardData = unknown,
>(config: RenderToolCallOptions<Args, Data> & ResultFitsCard<CardData>): void {
  const registry = injectRegistry('registerRenderToolCall');
  if (config.title === undefined && !config.approvalComponent)
    requireComponent('registerRenderToolCall', config);
  registry.registerRenderTool(
    liveConfig(() => config, { ...injectRenderers(config), parameters: config.args }),
  );
}

/** Tells the agent about the app until the injector is destroyed. A signal or a function is read on every run. */
export function connectAgentContext(context: ContextConfig): void {
  undoOnDestroy(injectRegistry('connectAgentContext').addContext(context));
}
