import { type Prop, toRaw } from 'vue';
import { isObject } from '../../util/json.js';
import type { ChatOptions } from '../shared/chat-types.js';

/** Vue passes a bare attribute as an empty string, unless its prop is declared as a boolean. */
const BOOLEAN_OPTIONS = ['resume', 'forkThreads', 'open', 'threadList', 'feedback', 'showSteps'];

/** Declares options as props. A boolean that is absent stays `undefined`, so that it can be inherited. */
export const declareProps = (names: readonly string[]): Record<string, Prop<unknown>> =>
  Object.fromEntries(
    names.map((name) => [
      name,
      { type: BOOLEAN_OPTIONS.includes(name) ? Boolean : null, default: undefined },
    ]),
  );

function copySuggestions(source: ChatOptions['suggestions']): ChatOptions['suggestions'] {
  if (Array.isArray(source)) return source.map((each) => (isObject(each) ? { ...each } : each));
  return source && typeof source === 'object' ? { ...source } : source;
}

/** Converts a component's props to the options that the element needs. */
export function readOptions(props: ChatOptions): ChatOptions {
  const { agent, threadStore, a2ui, openGenerativeUI, messages, state, draft, labels, suggestions } = props;
  return {
    ...props,
    // Instances of classes do not work through Vue's proxies.
    agent: toRaw(agent),
    threadStore: toRaw(threadStore),
    a2ui: toRaw(a2ui),
    openGenerativeUI: toRaw(openGenerativeUI),
    // In a two-way binding, the chat recognizes its own values by their identity.
    messages: toRaw(messages),
    state: toRaw(state),
    // Copying reads every field, so Vue also notices a change inside these.
    draft: draft && { ...draft },
    labels: labels && { ...labels },
    suggestions: copySuggestions(suggestions),
  };
}
