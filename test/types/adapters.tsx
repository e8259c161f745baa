// The threads, the signals and the renderers that are not a tool's, in each framework.
import { type Component, input, type Signal } from '@angular/core';
import * as angular from 'copilot-chat-element/angular';
import * as react from 'copilot-chat-element/react';
import * as native from 'copilot-chat-element/react-native';
import { ChatDriver } from 'copilot-chat-element/testing';
import * as vue from 'copilot-chat-element/vue';
import { h, type Ref, ref } from 'vue';
import { z } from 'zod';

export function ReactApp() {
  const { threads, error, rename, create } = react.useThreads({ agentId: 'sales' });
  threads satisfies readonly react.ThreadSummary[];
  native.useThreads().threads satisfies readonly native.ThreadSummary[];
  error?.code satisfies string | undefined;
  // @ts-expect-error -- a title is needed
  void rename('id');

  react.useMessageRenderer({ position: 'after', render: ({ text }) => <p>{text.length}</p> });
  react.useCodeRenderer({ language: 'chart', render: ({ code, streaming }) => !streaming && code });
  react.useLinkRenderer({ match: (href) => href.startsWith('/'), render: ({ text }) => text });
  react.useGroupRenderer({ render: ({ calls }) => calls.length });
  react.useActivityRenderer<{ step: string }>({
    activityType: 'plan',
    render: ({ content }) => content.step,
  });
  react.useTrigger({ character: '/', search: async (query) => [{ label: query.trim() }] });
  react.useConfigureSuggestions({ instructions: 'Offer next steps.', max: 2 });
  // @ts-expect-error -- no such position
  react.useMessageRenderer({ position: 'beside', render: () => null });
  // @ts-expect-error -- an item needs a label
  react.useTrigger({ character: '/', search: () => [{ insert: 'a' }] });
  return <button onClick={create} />;
}

export function vueSetup() {
  const { threads, isLoading, remove } = vue.useThreads({ agentId: ref('sales') });
  threads satisfies Readonly<Ref<readonly vue.ThreadSummary[]>>;
  remove('id') satisfies Promise<void>;
  // @ts-expect-error -- the values are read only
  isLoading.value = false;

  vue.useMessageRenderer({ position: 'before', render: ({ role }) => h('p', role) });
  vue.useCodeRenderer({ language: 'chart', render: ({ meta }) => h('p', meta) });
  // @ts-expect-error -- a link has no such prop
  vue.useLinkRenderer({ match: () => true, render: ({ code }) => h('p', code) });
}

class Chart {
  readonly block = input.required<angular.CodeProps>();
}
class WrongChart {
  readonly block = input.required<number>();
}

export class AngularApp {
  readonly agentId = input.required<string>();
  readonly agent = angular.injectAgent({ agentId: this.agentId });
  readonly list = angular.injectThreads();

  constructor() {
    this.agent.turns satisfies Signal<readonly angular.Turn[]>;
    this.agent.send('Hello') satisfies Promise<void>;
    this.list.threads satisfies Signal<readonly angular.ThreadSummary[]>;
    // @ts-expect-error -- the signals are read only
    this.agent.status.set('idle');

    angular.registerComponent({ name: 'map', parameters: z.object({ city: z.string() }), component: Chart });
    angular.registerCodeRenderer({ language: 'chart', component: Chart });
    // @ts-expect-error -- its input does not take a code block
    angular.registerCodeRenderer({ language: 'chart', component: WrongChart });
  }
}

export const withOwnProvider: Component = { providers: [angular.provideCopilotKit({ agentUrl: '/agent' })] };

new ChatDriver(document.body).transcript[0]?.role satisfies 'user' | 'assistant' | undefined;
