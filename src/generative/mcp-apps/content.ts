import { isObject, type JsonObject } from '../../util/json.js';
import { asText } from '../text.js';

/** Returns the objects in a value that should have been a list of them. One object counts as a list of one. */
export function objectsIn(value: unknown): JsonObject[] {
  return [value].flat().filter(isObject);
}

/** Joins the text of MCP content blocks. Blocks of other types are left out. */
export function textOfBlocks(content: unknown): string {
  return objectsIn(content)
    .filter(({ type }) => type === 'text')
    .map(({ text }) => asText(text))
    .join('\n');
}

/** Returns the data of an MCP resource, which has either `text` or a base64 `blob`. */
export function bytesOfResource({ text, blob }: JsonObject): Uint8Array<ArrayBuffer> {
  if (asText(text)) return new TextEncoder().encode(asText(text));
  return Uint8Array.from(atob(asText(blob)), (character) => character.charCodeAt(0));
}
