// What is particular to Mastra.
import { readObject } from '../../protocol/read-fields.js';
import { nonEmpty, tryParse } from '../../util/json.js';

/** The message of a tool that threw, which Mastra sends as a result that has the key `error` and no other. */
export function readMastraError(text: string): string | undefined {
  const report = readObject(text.startsWith('{"error":') && tryParse(text)) ?? {};
  return Object.keys(report).length === 1 ? nonEmpty(report.error) : undefined;
}
