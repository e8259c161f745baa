import { getIn, immutableJSONPatch, type JSONPatchOperation, parseJSONPointer } from 'immutable-json-patch';
import { depthGuard, isObject, MAX_DEPTH } from '../../protocol/json.js';

/** Refuses what RFC 6902 calls an error but the library lets pass, and what could harm the page. */
function check(document: unknown, operation: JSONPatchOperation): object {
  const path = parseJSONPointer(operation.path);
  const from =
    operation.op === 'move' || operation.op === 'copy' ? parseJSONPointer(operation.from) : undefined;
  for (const steps of from ? [path, from] : [path]) {
    const adding = steps === path && (!!from || operation.op === 'add');
    let container = document;
    steps.forEach((step, i) => {
      const isNew = adding && i === steps.length - 1;
      const fits = Array.isArray(container)
        ? (isNew && step === '-') || (/^\d+$/.test(step) && Number(step) < container.length + Number(isNew))
        : isObject(container) && (isNew || Object.hasOwn(container, step));
      if (!fits || step === '__proto__') throw new Error(`there is no /${steps.slice(0, i + 1).join('/')}`);
      container = (container as Record<string, unknown>)[step];
    });
  }
  const value = from ? getIn(document, from) : 'value' in operation ? operation.value : undefined;
  if (value === undefined && operation.op !== 'remove') throw new Error(`"${operation.op}" has no value`);
  if (typeof value === 'object' && depthGuard(MAX_DEPTH - path.length)(JSON.stringify(value))) {
    throw new Error(`the result would be nested deeper than ${MAX_DEPTH} levels`);
  }
  return {}; // The operation is to be applied as it is.
}

/** Applies all of a JSON Patch, or throws. Only the containers on its paths are copied. */
export function applyPatch<T>(document: T, patch: unknown): T {
  if (!Array.isArray(patch)) throw new Error('it is not a list of operations');
  return immutableJSONPatch<T>(document, patch, { before: check });
}
