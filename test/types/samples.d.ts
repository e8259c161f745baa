// The globals that the manual's samples take from a test runner, or from the reader's own code.
declare function it(title: string, test: () => unknown): void;
