import type { ActivityPart, Turn, TurnPart } from '../../core/view-model/types.js';
import { isObject, type JsonObject } from '../../util/json.js';
import { groupBySurface, unsupportedVersion, type Operation } from './operations.js';

export const ACTIVITY_TYPE = 'a2ui-surface';
/** CopilotKit sends A2UI 1.0 as this activity type. */
export const V1_ACTIVITY_TYPE = 'generative-ui-surface';

/** One surface, with its operations from the activity that created it and from all later ones. */
export interface SurfaceHistory {
  surfaceId: string;
  operations: Operation[];
  /** The turn that last changed it. */
  lastTurn: Turn;
}

/** What the card of one A2UI activity has to draw. */
export interface SurfaceActivity {
  content: JsonObject;
  streaming: boolean;
  /** Why its operations cannot be read. */
  error?: unknown;
  /** The surfaces that it created. */
  surfaces: SurfaceHistory[];
}

export interface ActivityIndex {
  byMessageId: Map<string, SurfaceActivity>;
  /** For each surface id, the surface that was last created with it. */
  latestSurfaces: Map<string, SurfaceHistory>;
}

interface ParsedActivity {
  operations: Map<string, Operation[]>;
  error?: unknown;
}

// Turns and their parts are immutable, so whatever is worked out from one can be kept for as long as it lives.
const indexes = new WeakMap<readonly Turn[], ActivityIndex>();
const partsByTurn = new WeakMap<Turn, ActivityPart[]>();
const parsedParts = new WeakMap<ActivityPart, ParsedActivity>();

function cached<Key extends object, Value>(
  cache: WeakMap<Key, Value>,
  key: Key,
  compute: () => Value,
): Value {
  if (!cache.has(key)) cache.set(key, compute());
  return cache.get(key)!;
}

/**
 * Finds the A2UI activities of a thread. Operations on a surface that an activity does not itself create belong to
 * the latest activity that did.
 */
export function indexActivities(turns: readonly Turn[]): ActivityIndex {
  return cached(indexes, turns, () => {
    const index: ActivityIndex = { byMessageId: new Map(), latestSurfaces: new Map() };
    for (const turn of turns) {
      for (const part of cached(partsByTurn, turn, () => a2uiParts(turn.parts)))
        addActivity(index, part, turn);
    }
    return index;
  });
}

function a2uiParts(parts: readonly TurnPart[]): ActivityPart[] {
  return parts.flatMap((part) => {
    if ('parts' in part) return a2uiParts(part.parts);
    const isA2ui = part.type === 'activity' && [ACTIVITY_TYPE, V1_ACTIVITY_TYPE].includes(part.activityType);
    return isA2ui ? [part] : [];
  });
}

function addActivity(index: ActivityIndex, part: ActivityPart, turn: Turn): void {
  const content = isObject(part.content) ? part.content : {};
  const parsed = cached(parsedParts, part, () => parse(part.activityType, content));
  const activity: SurfaceActivity = { content, streaming: part.streaming, error: parsed.error, surfaces: [] };
  index.byMessageId.set(part.message.id, activity);

  for (const [surfaceId, operations] of parsed.operations) {
    const existing = index.latestSurfaces.get(surfaceId);
    if (existing && !operations.some(({ kind }) => kind === 'createSurface')) {
      existing.operations = existing.operations.concat(operations);
      existing.lastTurn = turn;
    } else {
      const surface = { surfaceId, operations, lastTurn: turn };
      activity.surfaces.push(surface);
      index.latestSurfaces.set(surfaceId, surface);
    }
  }
}

function parse(activityType: string, content: JsonObject): ParsedActivity {
  if (activityType === V1_ACTIVITY_TYPE) return { operations: new Map(), error: unsupportedVersion('v1.0') };
  try {
    // The A2A bridge of AG-UI sends its operations as `operations`.
    return { operations: groupBySurface(content.a2ui_operations ?? content.operations ?? []) };
  } catch (error) {
    return { operations: new Map(), error };
  }
}
