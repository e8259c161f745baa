import { input } from '@angular/core';
import type { CopilotChat } from 'copilot-chat-element';
import * as angular from 'copilot-chat-element/angular';
import * as react from 'copilot-chat-element/react';
import * as vue from 'copilot-chat-element/vue';
import * as z from 'zod';

declare const chat: CopilotChat;

type Place = { city: string };
type Forecast = { degrees: number };
const parameters = z.object({ city: z.string() });
const resultSchema = z.object({ degrees: z.number() });
const tool = { name: 'getWeather', parameters, resultSchema };

chat.registerRenderTool({
  ...tool,
  title: ({ city }) => city?.trim(),
  render(call) {
    // @ts-expect-error There is no data until the call is complete.
    void call.data.degrees;
    if (call.status !== 'complete') return call.data satisfies undefined;
    // @ts-expect-error The result has no such field.
    void call.data.wind;
    return call.data.degrees.toFixed();
  },
});
chat.registerFrontendTool({
  ...tool,
  handler: (_, { progress }) => progress('Half way'),
  render: ({ data }) => data?.degrees.toFixed(),
});
chat.registerHumanInTheLoop({ ...tool, render: ({ data }) => data?.degrees.toFixed() });
// @ts-expect-error Without a resultSchema, nothing is known about the data.
chat.registerRenderTool({ name: 'getWeather', render: ({ data }) => data?.degrees });
// @ts-expect-error The city may not have streamed in yet.
chat.registerRenderTool({ ...tool, title: ({ city }) => city.trim() });
// @ts-expect-error A title is a text.
chat.registerRenderTool({ ...tool, title: ({ city }) => city?.length });
// @ts-expect-error There is nothing to show.
chat.registerRenderTool(tool);
chat.registerGroupRenderer({
  render({ status, calls }) {
    // @ts-expect-error A group has no such status.
    return status === 'executing' || calls.length;
  },
});

react.useRenderTool({ ...tool, title: ({ city }) => city?.trim() });
react.useRenderTool({
  ...tool,
  render: (call) => call.status === 'complete' && <p>{call.data.degrees.toFixed()}</p>,
});
react.useFrontendTool({
  ...tool,
  title: ({ city }) => city?.trim(),
  render: ({ data }) => data?.degrees.toFixed(),
});
react.useHumanInTheLoop({
  ...tool,
  title: ({ city }) => city?.trim(),
  render: ({ data }) => data?.degrees.toFixed(),
});
// @ts-expect-error The result has no such field.
react.useRenderTool({ ...tool, render: ({ data }) => data?.wind });
// @ts-expect-error The result has no such field.
react.useFrontendTool({ ...tool, render: ({ data }) => data?.wind });
// @ts-expect-error The city may not have streamed in yet.
react.useFrontendTool({ ...tool, title: ({ city }) => city.trim() });

vue.useRenderTool({ ...tool, title: ({ city }) => city?.trim() });
vue.useRenderTool({
  ...tool,
  render: (call) => (call.status === 'complete' ? call.data.degrees.toFixed() : ''),
});
vue.useFrontendTool({
  ...tool,
  title: ({ city }) => city?.trim(),
  render: ({ data }) => data?.degrees.toFixed(),
});
vue.useHumanInTheLoop({
  ...tool,
  title: ({ city }) => city?.trim(),
  render: ({ data }) => data?.degrees.toFixed(),
});
// @ts-expect-error The result has no such field.
vue.useRenderTool({ ...tool, render: ({ data }) => data?.wind });
// @ts-expect-error The result has no such field.
vue.useFrontendTool({ ...tool, render: ({ data }) => data?.wind });
// @ts-expect-error The city may not have streamed in yet.
vue.useFrontendTool({ ...tool, title: ({ city }) => city.trim() });

class WeatherCard {
  readonly toolCall = input.required<angular.AngularToolCall<Place, Forecast>>();

  degrees(): number {
    const call = this.toolCall();
    // @ts-expect-error There is no data until the call is complete.
    void call.data.degrees;
    // @ts-expect-error The result has no such field.
    void call.data?.wind;
    return call.status === 'complete' ? call.data.degrees : 0;
  }
}
const renderer = { name: 'getWeather', args: parameters, resultSchema };
angular.registerRenderToolCall({ ...renderer, title: ({ city }) => city?.trim() });
angular.registerRenderToolCall({ ...renderer, component: WeatherCard });
angular.registerFrontendTool({ ...tool, title: ({ city }) => city?.trim(), component: WeatherCard });
// @ts-expect-error The city may not have streamed in yet.
angular.registerFrontendTool({ ...tool, title: ({ city }) => city.trim() });
