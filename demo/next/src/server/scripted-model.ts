// A model that needs no key. It streams what `script.ts` says, in the form of a real provider.
import { randomUUID } from 'node:crypto';
import { simulateReadableStream, type LanguageModel } from 'ai';
import { nextStep, type Prompt, type Step } from './script';

type Model = Extract<LanguageModel, { specificationVersion: 'v4' }>;
type Stream = Awaited<ReturnType<Model['doStream']>>['stream'];
type StreamPart = Stream extends ReadableStream<infer Part> ? Part : never;

const NO_USAGE = {
  inputTokens: { total: undefined, noCache: undefined, cacheRead: undefined, cacheWrite: undefined },
  outputTokens: { total: undefined, text: undefined, reasoning: undefined },
};

function* toParts({ text, calls = [] }: Step): Generator<StreamPart> {
  if (text) {
    const id = randomUUID();
    yield { type: 'text-start', id };
    for (const delta of text.match(/[^]{1,12}/gu) ?? []) yield { type: 'text-delta', id, delta };
    yield { type: 'text-end', id };
  }
  for (const { toolName, input } of calls) {
    yield { type: 'tool-call', toolCallId: randomUUID(), toolName, input: JSON.stringify(input) };
  }
  const unified = calls.length > 0 ? 'tool-calls' : 'stop';
  yield { type: 'finish', usage: NO_USAGE, finishReason: { unified, raw: undefined } };
}

export const scriptedModel: Model = {
  specificationVersion: 'v4',
  provider: 'demo',
  modelId: 'scripted',
  supportedUrls: {},
  doGenerate: () => Promise.reject(new Error('The scripted model only streams.')),
  async doStream({ prompt }: { prompt: Prompt }) {
    const chunks = [...toParts(nextStep(prompt))];
    return { stream: simulateReadableStream({ chunks, initialDelayInMs: 300, chunkDelayInMs: 30 }) };
  },
};
