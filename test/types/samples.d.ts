// The globals that the manual's samples take from a test runner.
declare function it(title: string, test: () => unknown): void;
