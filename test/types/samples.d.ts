// The globals that the manual's samples take from a test runner, or from the reader's own code.
declare function it(title: string, test: () => unknown): void;

declare const jobs: {
  start(input: unknown): Promise<void>;
  events(runId: string, signal: AbortSignal): AsyncIterable<unknown>;
};
