import { DataModel } from '@a2ui/web_core/v0_9';
import { isObject, type JsonObject } from '../../util/json.js';
import { merge, type Versions } from './merge.js';
import type { SurfaceDefinition } from './operations.js';

/** A surface's data, with all that is needed to merge the agent's next change into it. It is stored with the thread. */
export interface SurfaceData {
  /** What is on screen, with whatever has been typed. */
  shown: unknown;
  /** What the agent last set. */
  fromAgent: unknown;
  /** What was on screen when the data last went to the agent. */
  sent?: unknown;
  /** How many `updateDataModel` operations `fromAgent` includes. */
  updateCount: number;
}

export const emptySurfaceData = (): SurfaceData => ({ shown: {}, fromAgent: {}, updateCount: 0 });

/** Checks a value that came from storage. */
export function isSurfaceData(value: unknown): value is SurfaceData {
  return isObject(value) && 'shown' in value && 'fromAgent' in value && Number.isInteger(value.updateCount);
}

/** Returns a copy of `target` that has the values of `source` at these paths. */
function copyPaths(source: unknown, target: unknown, paths: readonly string[]): unknown {
  const from = new DataModel(source as JsonObject);
  const to = new DataModel(structuredClone(target) as JsonObject);
  for (const path of paths) {
    try {
      to.set(path, structuredClone(from.get(path)));
    } catch {
      // The path does not fit this version of the data, which then has no value there to replace.
    }
  }
  return to.get('/');
}

/** Returns the versions to merge when the agent has sent `definition`. */
export function versionsOf(data: SurfaceData, definition: SurfaceDefinition): Versions {
  const { shown, sent, fromAgent, updateCount } = data;
  // A new update overwrites a value that was sent, even with the agent's earlier value. That is how a form is reset.
  const newPaths = definition.updatedPaths.slice(updateCount);
  const before = sent === undefined ? fromAgent : copyPaths(sent, fromAgent, newPaths);
  return { before, after: definition.data, shown, sent };
}

export function mergeDefinition(data: SurfaceData, definition: SurfaceDefinition): SurfaceData {
  const versions = versionsOf(data, definition);
  return {
    shown: merge(versions),
    fromAgent: definition.data,
    // Merged too, so that its rows stay in the same places as those on screen.
    sent: data.sent === undefined ? undefined : merge({ ...versions, shown: data.sent }),
    updateCount: definition.updatedPaths.length,
  };
}

/** Returns a copy to store, without what was typed into password fields. */
export function withoutSecrets(data: SurfaceData, secretPaths: readonly string[]): SurfaceData {
  const strip = (values: unknown): unknown => copyPaths(data.fromAgent, values, secretPaths);
  return { ...data, shown: strip(data.shown), sent: data.sent === undefined ? undefined : strip(data.sent) };
}

/** Returns the paths at which something has been entered, whether it is on screen or was sent. */
export function filledPaths({ shown, sent }: SurfaceData, paths: readonly string[]): string[] {
  const models = [shown, sent].map((values) => new DataModel(values as JsonObject));
  return paths.filter((path) => models.some((model) => model.get(path)));
}
