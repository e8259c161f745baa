import { type ApplicationConfig, input, type Type } from '@angular/core';
import {
  type AngularToolCall,
  type FrontendToolConfig,
  provideCopilotKit,
  registerFrontendTool,
  registerHumanInTheLoop,
  registerRenderToolCall,
  type SandboxFunction,
  type ToolRenderer,
} from 'copilot-chat-element/angular';
import { provideMCPApps } from 'copilot-chat-element/angular/mcp-apps';
import { z } from 'zod';

type Trip = { city: string; note?: string };
const trip = z.object({ city: z.string(), note: z.string().optional() });

class TripCard implements ToolRenderer<Trip> {
  readonly toolCall = input.required<AngularToolCall<Trip>>();

  length(): number {
    const call = this.toolCall();
    // @ts-expect-error -- arguments may be missing while they stream
    if (call.status === 'in-progress') return call.args.city.length;
    return call.status === 'complete' ? call.result.length : call.args.city.length;
  }
}
class AnyCard {
  readonly toolCall = input.required<AngularToolCall>();
}
class Still {
  readonly text = 'No input';
}

const tool: FrontendToolConfig<Trip> = {
  name: 'book',
  parameters: trip,
  handler: async ({ note }) => note ?? '',
};
registerFrontendTool(tool);
registerFrontendTool({
  name: 'book',
  parameters: trip,
  component: TripCard,
  handler: ({ city }, { signal }) => signal.aborted || city.length,
});
registerHumanInTheLoop({ name: 'confirm', parameters: trip, component: AnyCard, errorComponent: Still });
registerRenderToolCall({ name: 'plan', args: trip, component: TripCard });
registerRenderToolCall({ name: 'plan', component: TripCard });
registerRenderToolCall({ name: '*', component: AnyCard });
// @ts-expect-error -- the schema has no such field
registerFrontendTool({ name: 'book', parameters: trip, handler: ({ country }) => country });

const pick: SandboxFunction<Trip> = {
  name: 'pick',
  description: 'Picks.',
  parameters: trip,
  handler: ({ city }) => city,
};
export const config: ApplicationConfig = {
  providers: [
    provideCopilotKit({ runtimeUrl: '/api', openGenerativeUI: { sandboxFunctions: [pick] } }),
    provideMCPApps(),
  ],
};

// A card's `data` is checked against `resultSchema`.
class PriceCard {
  readonly toolCall = input.required<AngularToolCall<Trip, { euros: number }>>();
}
const price = { name: 'price', parameters: trip, component: PriceCard };
const euros = z.object({ euros: z.number() });
const dollars = z.object({ dollars: z.number() });

registerFrontendTool({ ...price, resultSchema: euros });
registerFrontendTool({ ...price, resultSchema: euros.extend({ tax: z.number() }) });
registerFrontendTool({ ...price, resultSchema: { type: 'object' } });
registerFrontendTool<Trip>({ ...price, resultSchema: euros });
registerFrontendTool<Trip, { euros: number }>({ ...price, resultSchema: euros });
registerHumanInTheLoop({ ...price, resultSchema: euros });
registerRenderToolCall({ name: 'price', component: PriceCard, resultSchema: euros });
registerRenderToolCall({ name: 'price', component: TripCard, resultSchema: euros });
registerRenderToolCall({ name: 'price', component: AnyCard, resultSchema: euros });
registerRenderToolCall({ name: 'price', component: Still, resultSchema: euros });
// @ts-expect-error -- the card reads a field that the result does not have
registerFrontendTool({ ...price, resultSchema: dollars });
// @ts-expect-error -- the field has another type
registerHumanInTheLoop({ ...price, resultSchema: z.object({ euros: z.string() }) });
// @ts-expect-error -- the field may be missing
registerRenderToolCall({ name: 'price', component: PriceCard, resultSchema: euros.partial() });

export function registerAnyTool<Args extends Record<string, unknown>, Data>(
  config: FrontendToolConfig<Args, Data>,
  component: Type<ToolRenderer<Args, Data>>,
  resultSchema: z.ZodType<Data>,
): void {
  registerFrontendTool(config);
  registerRenderToolCall({ name: config.name, component, resultSchema });
}
declare const priceTool: FrontendToolConfig<Trip, { euros: number }>;
registerFrontendTool(priceTool);
