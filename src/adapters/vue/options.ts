import { type Prop, toRaw } from 'vue';
import type { ChatOptions } from '../shared/chat-types.js';

const FLAGS = ['open', 'threadList', 'feedback'];

/** Declares options as props. A flag that is absent stays `undefined`, so that it can be inherited. */
export const declareProps = (names: readonly string[]): Record<string, Prop<unknown>> =>
  Object.fromEntries(
    names.map((name) => [name, { type: FLAGS.includes(name) ? Boolean : null, default: undefined }]),
  );

/**
 * The options among a component's props, in the form that the element needs. Instances of classes do not
 * work through a proxy. Copying `labels` and `suggestions` makes a change inside them a change of the option.
 */
export function readOptions(props: ChatOptions): ChatOptions {
  const { agent, a2ui, openGenerativeUI, labels, suggestions } = props;
  return {
    ...props,
    agent: toRaw(agent),
    a2ui: toRaw(a2ui),
    openGenerativeUI: toRaw(openGenerativeUI),
    labels: labels && { ...labels },
    suggestions: suggestions && [...suggestions],
  };
}
