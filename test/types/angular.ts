import { type ApplicationConfig, input } from '@angular/core';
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
