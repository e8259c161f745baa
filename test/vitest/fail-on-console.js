// A user's test must not print warnings because of the chat.
import { afterEach, beforeEach, expect, vi } from 'vitest';

const lines = [];

beforeEach(() => {
  for (const method of ['warn', 'error'])
    vi.spyOn(console, method).mockImplementation((...args) => lines.push(args.join(' ')));
});

afterEach(() => expect(lines.splice(0).filter((line) => !line.startsWith('Lit is in dev mode'))).toEqual([]));
