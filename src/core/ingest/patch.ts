import { immutableJSONPatch, type JSONPatchOperation, parseJSONPointer } from 'immutable-json-patch';
import {
  deepEqual,
  isObject,
  isTooDeep,
  type JsonObject,
  MAX_DEPTH,
  MAX_SIZE,
  toText,
} from '../../util/json.js';

/**
 * Returns the value that a pointer points at. It throws if there is none, unless `adding` is set and one could
 * be added there. It never follows a step to a prototype.
 */
function valueAt(document: unknown, pointer: string, adding = false): unknown {
  const missing = (): Error => new Error(`there is no ${pointer}`);
  if (!/^(\/|$)/.test(pointer)) throw missing();
  return parseJSONPointer(pointer).reduce((container, step, i, steps) => {
    const isNew = adding && i === steps.length - 1;
    const fits = Array.isArray(container)
      ? (isNew && step === '-') ||
        (/^(0|[1-9]\d*)$/.test(step) && Number(step) < container.length + (isNew ? 1 : 0))
      : isObject(container) && (isNew || Object.hasOwn(container, step));
    if (!fits || step === '__proto__') throw missing();
    // The library hasSource such an object for an instance of a class, and would skip the operation in silence.
    if (Object.hasOwn(container as object, 'constructor'))
      throw new Error(`${pointer} is beside a "constructor"`);
    return (container as JsonObject)[step];
  }, document);
}

/**
 * Applies all of a JSON Patch, or throws. Only the containers on its paths are copied. Each operation is
 * checked first, for what RFC 6902 calls an error but the library lets pass, and against the limits.
 */
export function applyPatch<T>(document: T, patch: unknown): T {
  if (!Array.isArray(patch)) throw new Error('it is not a list of operations');
  let size = 0;
  const before = (current: unknown, operation: JSONPatchOperation): object => {
    const {
      op,
      path,
      from,
      value: given,
    } = operation as JSONPatchOperation & { from: string; value?: unknown };
    const hasSource = op === 'move' || op === 'copy';
    const present = valueAt(current, path, hasSource || op === 'add');
    const value = hasSource ? valueAt(current, from) : given;
    if (value === undefined && op !== 'remove') throw new Error(`"${op}" has no value`);
    if (op === 'move' && path.startsWith(`${from}/`)) throw new Error(`${from} cannot move into itself`);
    // The library compares JSON texts, in which the order of keys would count.
    if (op === 'test' && deepEqual(present, value)) return { operation: { op, path, value: present } };

    const json = toText([value]);
    size += json.length; // Copies of copies grow far beyond the patch that asks for them.
    if (size > MAX_SIZE || isTooDeep(json, MAX_DEPTH + 2 - path.split('/').length)) {
      throw new Error('the result would be too large, or nested too deeply');
    }
    return {};
  };
  return immutableJSONPatch<T>(document, patch, { before });
}
