import type { Checked } from './types.js';

/** The outcome for a value that a schema refused. Each message is about the field at the same index of `paths`. */
export function refusal(paths: string[][], messages: string[]): Checked {
  const lines = paths.map((path, index) => (path.length ? `${path.join('.')}: ` : '') + messages[index]);
  return { error: lines.join('; '), paths };
}
