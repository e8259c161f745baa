import { DataModel } from '@a2ui/web_core/v0_9';
import { isObject, type JsonObject } from '../../util/json.js';
import { asText } from '../text.js';

const KINDS = ['createSurface', 'updateComponents', 'updateDataModel', 'deleteSurface'] as const;

export interface Operation {
  kind: (typeof KINDS)[number];
  body: JsonObject;
}

/** A surface as the agent wants it, once all its operations so far have been applied. */
export interface Blueprint {
  settings: JsonObject;
  components: Map<string, JsonObject>;
  data: unknown;
  problems: string[];
}

/** Sorts an activity's operations by the surface they are for. Throws on one that is not of A2UI v0.9. */
export function bySurface(operations: unknown): Map<string, Operation[]> {
  if (!Array.isArray(operations)) throw new Error('Its operations are not a list.');
  const surfaces = new Map<string, Operation[]>();
  for (const operation of operations as (JsonObject | null)[]) {
    const kind = KINDS.find((name) => isObject(operation?.[name]));
    if (!kind) throw new Error(`${JSON.stringify(operation).slice(0, 60)} is not an A2UI v0.9 operation.`);
    const body = operation![kind] as JsonObject;
    const id = asText(body.surfaceId);
    if (!surfaces.has(id)) surfaces.set(id, []);
    surfaces.get(id)!.push({ kind, body });
  }
  return surfaces;
}

/**
 * Plays one surface's operations from the start, as every snapshot repeats them all. Gives nothing for a surface
 * that was deleted.
 */
export function play(operations: readonly Operation[]): Blueprint | undefined {
  let settings: JsonObject = {};
  let deleted = false;
  const components = new Map<string, JsonObject>();
  const data = new DataModel();
  const problems: string[] = [];

  for (const { kind, body } of operations) {
    deleted = kind === 'deleteSurface';
    if (deleted) {
      components.clear();
      data.set('/', {});
    } else if (kind === 'createSurface') {
      settings = body;
    } else if (kind === 'updateComponents') {
      for (const component of Array.isArray(body.components) ? body.components : [body.components]) {
        if (isObject(component) && typeof component.id === 'string') components.set(component.id, component);
        else problems.push('A component has no id.');
      }
    } else {
      try {
        // The model writes into what it is given, and this belongs to the conversation.
        data.set(asText(body.path) || '/', structuredClone(body.value));
      } catch (error) {
        problems.push((error as Error).message);
      }
    }
  }
  return deleted ? undefined : { settings, components, data: data.get('/'), problems };
}
