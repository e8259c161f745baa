import {
  CopilotChat,
  CopilotKitProvider,
  type RenderToolProps,
  ToolCallStatus,
  type Turn,
  useAgent,
  useFrontendTool,
  useHumanInTheLoop,
  useRenderTool,
  type VueFrontendTool,
} from 'copilot-chat-element/vue';
import { type Component, defineAsyncComponent, defineComponent, type GlobalComponents, h, ref } from 'vue';
import { z } from 'zod';

const trip = z.object({ city: z.string(), nights: z.number().default(2) });
const Declared = defineComponent({ props: { status: { type: String, required: true } }, render: () => null });
const FromSetup = defineComponent((props: RenderToolProps<typeof trip>) => () => props.name);
const locale = ref('en');
declare const anyComponent: Component;

useRenderTool(
  {
    name: 'plan',
    parameters: trip,
    render: (props) =>
      props.status === ToolCallStatus.InProgress ? props.name : h('p', props.parameters.nights.toFixed()),
  },
  [locale, () => locale.value],
);
useRenderTool({ name: '*', render: (props) => h('p', props.name) });
// @ts-expect-error -- the schema has no such field
useRenderTool({ name: 'plan', parameters: trip, render: ({ args }) => args.country });
// @ts-expect-error -- deps are watch sources, not values
useRenderTool({ name: 'plan', render: Declared }, [locale.value]);
useRenderTool({ name: 'plan', parameters: trip, render: FromSetup });
useRenderTool({ name: 'plan', render: defineAsyncComponent(async () => Declared) });
useRenderTool({ name: 'plan', render: { props: ['status'], template: '<p />' } });
useRenderTool({ name: 'plan', render: anyComponent });
useHumanInTheLoop({
  name: 'confirm',
  render: ({ respond }) => h('button', { onClick: () => respond?.(true) }),
});
useFrontendTool({
  name: 'book',
  parameters: trip,
  handler: async ({ nights }) => nights.toFixed(),
  render: Declared,
});

const tool: VueFrontendTool<{ city: string }> = {
  name: 'book',
  parameters: trip,
  handler: ({ city }) => city,
  get available() {
    return locale.value === 'en';
  },
};
useFrontendTool(tool);
void useAgent().agent.value.send('Hi');
export const turns: readonly Turn[] = useAgent().agent.value.turns;
useAgent().agent.value.setDraft({ text: 'Hi' });
// @ts-expect-error -- a draft belongs to one chat
h(CopilotKitProvider, { draft: { text: 'Hi' } } satisfies InstanceType<typeof CopilotKitProvider>['$props']);

h(CopilotKitProvider, { runtimeUrl: '/api', a2ui: true });
h(CopilotChat, { layout: 'popup', onCopilotSubmit: (event) => event.detail.text.length });
// @ts-expect-error -- no such layout
h(CopilotChat, { layout: 'floating' });

type TagProps = InstanceType<GlobalComponents['copilot-chat']>['$props'];
export const tag: TagProps = {
  'runtime-url': '/api',
  threadList: true,
  onCopilotStatus: ({ detail }) => detail.status,
};
// @ts-expect-error -- no such layout
export const wrongTag: TagProps = { layout: 'floating' };
