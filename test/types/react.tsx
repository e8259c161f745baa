import type { CopilotChat as ChatElement } from 'copilot-chat-element';
import {
  CopilotChat,
  type CopilotChatProps,
  CopilotKitProvider,
  defineToolCallRenderer,
  type ReactHumanInTheLoop,
  type RenderToolProps,
  ToolCallStatus,
  useAgent,
  useComponent,
  useDefaultRenderTool,
  useFrontendTool,
  useHumanInTheLoop,
  useInterrupt,
  useRenderTool,
  useRenderToolCall,
} from 'copilot-chat-element/react';
import * as native from 'copilot-chat-element/react-native';
import { type JSX, memo, useRef } from 'react';
import { z } from 'zod';

const trip = z.object({ city: z.string(), nights: z.number().default(2) });
const TripCard = memo(({ status }: RenderToolProps<typeof trip>) => <p>{status}</p>);
const Badge = ({ city }: { city: string }) => <b>{city}</b>;

export function Hooks() {
  useRenderTool(
    {
      name: 'plan',
      parameters: trip,
      render({ status, parameters, result }) {
        // @ts-expect-error -- arguments may be missing while they stream
        if (status === 'inProgress') return <p>{parameters.city.length}</p>;
        if (status === ToolCallStatus.Executing) return <p>{parameters.nights satisfies number}</p>;
        return <p>{result satisfies string}</p>;
      },
    },
    [1, 'two'],
  );
  useRenderTool({ name: 'plan', parameters: trip, render: TripCard });
  useRenderTool({ name: '*', render: ({ name, parameters }) => <p>{name + parameters.anything}</p> });
  // @ts-expect-error -- the schema has no such field
  useRenderTool({ name: 'plan', parameters: trip, render: ({ args }) => args.country });
  useDefaultRenderTool({ render: ({ name }) => name, renderError: ({ error }) => error.message });

  useFrontendTool({
    name: 'book',
    parameters: trip,
    handler: ({ nights }, { signal }) => signal.aborted || nights.toFixed(),
  });
  useFrontendTool({ name: 'book', parameters: { type: 'object' }, handler: ({ anything }) => anything });
  // @ts-expect-error -- the handler does not take what the schema gives
  useFrontendTool({ name: 'book', parameters: trip, handler: (args: { city: number }) => args });

  const question: ReactHumanInTheLoop<{ city: string }> = {
    name: 'confirm',
    parameters: trip,
    render: ({ status, respond, args }) =>
      status === 'executing' && <button onClick={() => respond(args.city.length)} />,
  };
  useHumanInTheLoop<{ city: string }>(question, []);
  // @ts-expect-error -- respond is only there while the question is open
  native.useHumanInTheLoop({ name: 'confirm', render: ({ respond }) => void respond() });
  useComponent({ name: 'badge', parameters: trip, render: Badge });

  const interrupt = useInterrupt({
    handler: async () => 1,
    render: ({ result }) => result satisfies number | null,
  });
  const render = useRenderToolCall({ fallback: ({ error }) => error?.kind });
  const cards = useAgent().agent.messages.map(
    (message) => message.role === 'assistant' && message.toolCalls?.map((toolCall) => render({ toolCall })),
  );
  return [interrupt, cards];
}

export function Tags() {
  const ref = useRef<ChatElement>(null);
  const listed = defineToolCallRenderer({
    name: 'plan',
    args: trip,
    render: ({ args }) => args.nights?.toFixed(),
  });
  return (
    <CopilotKitProvider
      runtimeUrl="/api"
      renderToolCalls={[listed]}
      openGenerativeUI={{ sandboxFunctions: [] }}
    >
      <CopilotChat
        ref={ref}
        layout="popup"
        className="wide"
        onCopilotSubmit={({ detail }) => detail.text.length}
      />
      {/* @ts-expect-error -- no such layout */}
      <CopilotChat layout="floating" />
      <copilot-provider runtime-url="/api">
        <copilot-chat
          ref={ref}
          thread-list
          persist=""
          heading-level="2"
          oncopilot-status={({ detail }) => detail.status}
        >
          <copilot-tool-renderer name="plan" element="trip-card" />
          <copilot-markdown text="**Hello**" streaming media-origins="self" />
        </copilot-chat>
        {/* @ts-expect-error -- not a number */}
        <copilot-chat max-follow-ups="many" />
      </copilot-provider>
    </CopilotKitProvider>
  );
}

// Whatever the element has that can be set is a prop of the component and of the tag.
type Fields = Exclude<keyof ChatElement, keyof import('lit').LitElement | 'conversation' | 'provider'>;
type Identical<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
type IsReadonly<Name extends Fields> = Identical<Pick<ChatElement, Name>, Readonly<Pick<ChatElement, Name>>>;
type Settable = {
  [Name in Fields]: ChatElement[Name] extends (...args: never[]) => unknown
    ? never
    : IsReadonly<Name> extends true
      ? never
      : Name;
}[Fields];
export const someSettable: Settable[] = ['layout', 'messages', 'threadId'];
export const omitted: Record<
  Exclude<Settable, keyof CopilotChatProps & keyof JSX.IntrinsicElements['copilot-chat']>,
  never
> = {};
