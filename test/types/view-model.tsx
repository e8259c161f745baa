import type * as angular from 'copilot-chat-element/angular';
import { CopilotChat, type Draft, type TurnPart, useAgent } from 'copilot-chat-element/react';
import type * as native from 'copilot-chat-element/react-native';

function Part({ part }: { part: TurnPart }) {
  if (part.type === 'text') return <p>{part.text}</p>;
  if (part.type === 'interrupt') return <button onClick={() => part.resolve(true)} />;
  // @ts-expect-error -- only a tool call has a name
  return part.name;
}

export function OwnChat() {
  const { agent } = useAgent();
  const draft: Draft = agent.draft;
  const turns: readonly (native.Turn & angular.Turn)[] = agent.turns;
  const queued: readonly (native.QueuedMessage & angular.QueuedMessage)[] = agent.queued;
  agent.setDraft({ text: draft.text + queued.length });
  agent.setMessages(agent.messages);
  agent.rate(turns[0]!.id, null);
  // @ts-expect-error -- no such rating
  agent.rate(turns[0]!.id, 'sideways');
  // @ts-expect-error -- turns are read only
  agent.turns.push(turns[0]);
  return turns.flatMap(({ parts }) => parts.map((part) => <Part key={part.key} part={part} />));
}

export const prefilled = <CopilotChat draft={{ text: 'Where is my order?' }} />;
