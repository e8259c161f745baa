import { DataModel } from '@a2ui/web_core/v0_9';
import { messageOf } from '../../protocol/problems.js';
import { isObject, type JsonObject } from '../../util/json.js';
import { asText } from '../text.js';

const KINDS = ['createSurface', 'updateComponents', 'updateDataModel', 'deleteSurface'] as const;
/** Operations of v0.8 do not name their version, so they are recognized by these keys. */
const V08_KINDS = ['beginRendering', 'surfaceUpdate', 'dataModelUpdate'];

export interface Operation {
  kind: (typeof KINDS)[number];
  body: JsonObject;
}

/** Something that is wrong with a surface, in the terms of A2UI's `VALIDATION_FAILED`. */
export interface SurfaceProblem {
  /** A JSON Pointer to the field at fault. */
  path: string;
  message: string;
}

/** A surface as the agent wants it, once all its operations so far have been applied. */
export interface SurfaceDefinition {
  /** The body of `createSurface`. */
  settings: JsonObject;
  components: Map<string, JsonObject>;
  data: unknown;
  /** The path of each `updateDataModel`, in order. */
  updatedPaths: string[];
  problems: SurfaceProblem[];
}

export const unsupportedVersion = (version: string): Error =>
  new Error(`A2UI ${version} is not supported. This chat draws v0.9.`);

/** Groups an activity's operations by surface id. Throws on an operation that is not of A2UI v0.9. */
export function groupBySurface(operations: unknown): Map<string, Operation[]> {
  if (!Array.isArray(operations)) throw new Error('Its operations are not a list.');
  const groups = new Map<string, Operation[]>();
  for (const operation of operations.map(readOperation)) {
    const surfaceId = asText(operation.body.surfaceId);
    const group = groups.get(surfaceId) ?? [];
    group.push(operation);
    groups.set(surfaceId, group);
  }
  return groups;
}

function readOperation(value: unknown): Operation {
  const operation = isObject(value) ? value : {};
  const version = V08_KINDS.some((kind) => kind in operation) ? 'v0.8' : asText(operation.version);
  if (version && !/^v?0\.9(\.|$)/.test(version)) throw unsupportedVersion(version);

  const kind = KINDS.find((name) => isObject(operation[name]));
  if (!kind) throw new Error(`${JSON.stringify(value).slice(0, 60)} is not an A2UI v0.9 operation.`);
  return { kind, body: operation[kind] as JsonObject };
}

/** Applies all of one surface's operations, from the first. Returns `undefined` if the last one deletes it. */
export function applyOperations(operations: readonly Operation[]): SurfaceDefinition | undefined {
  if (operations.at(-1)?.kind === 'deleteSurface') return undefined;
  let settings: JsonObject = {};
  const components = new Map<string, JsonObject>();
  const data = new DataModel();
  const updatedPaths: string[] = [];
  const problems: SurfaceProblem[] = [];

  function addComponents(body: JsonObject): void {
    for (const [index, component] of [body.components].flat().entries()) {
      if (isObject(component) && typeof component.id === 'string') components.set(component.id, component);
      else problems.push({ path: `/components/${index}/id`, message: 'A component has no id.' });
    }
  }

  function updateData(body: JsonObject): void {
    const path = asText(body.path) || '/';
    try {
      // A DataModel writes into the objects that it is given, and this one belongs to the conversation.
      data.set(path, structuredClone(body.value));
      updatedPaths.push(path);
    } catch (error) {
      problems.push({ path: '/path', message: messageOf(error) });
    }
  }

  for (const { kind, body } of operations) {
    switch (kind) {
      case 'createSurface':
        settings = body;
        break;
      case 'updateComponents':
        addComponents(body);
        break;
      case 'updateDataModel':
        updateData(body);
        break;
      case 'deleteSurface':
        components.clear();
        data.set('/', {});
    }
  }
  return { settings, components, data: data.get('/'), updatedPaths, problems };
}
