import type { Turn } from '../../core/view-model/types.js';
import { messageOf } from '../../protocol/problems.js';
import type { A2UICatalog } from '../options.js';
import { indexActivities, type SurfaceHistory } from './activities.js';
import { catalogsFor } from './catalog.js';
import { applyOperations, type SurfaceProblem } from './operations.js';
import type { Surface } from './surface.js';
import { validateSurface } from './validate.js';

const MAX_ERRORS = 10;

/** Returns A2UI's error messages for the surfaces that the agent's last reply created or changed. */
export function validationErrors(turns: readonly Turn[], catalog: A2UICatalog | undefined): object[] {
  const lastReply = turns.findLast(({ role, parts }) => role === 'assistant' && parts.length > 0);
  const surfaces = [...indexActivities(turns).latestSurfaces.values()];
  const errors = surfaces
    .filter(({ lastTurn }) => lastTurn === lastReply)
    .flatMap((surface) =>
      problemsOf(surface, catalog).map(({ path, message }) => ({
        version: 'v0.9',
        error: { code: 'VALIDATION_FAILED', surfaceId: surface.surfaceId, path, message },
      })),
    );
  return errors.slice(0, MAX_ERRORS);
}

function problemsOf({ operations }: SurfaceHistory, catalog: A2UICatalog | undefined): SurfaceProblem[] {
  const definition = applyOperations(operations);
  if (!definition) return [];
  try {
    const { problems, missing } = validateSurface(definition, definition.data, catalogsFor(catalog).renderer);
    return [...problems, ...missing];
  } catch (error) {
    return [{ path: '/components', message: messageOf(error) }];
  }
}

/** Returns the `forwardedProps` that carry the data of the surfaces with `sendDataModel`. `surfaces` is oldest first. */
export function clientDataModel(surfaces: Surface[]): object {
  const latestById = new Map(surfaces.map((surface) => [surface.id, surface]));
  const entries = [...latestById.values()]
    .filter((surface) => surface.sendsData)
    .map((surface) => [surface.id, surface.copyValues()] as const);
  if (entries.length === 0) return {};
  for (const [id, values] of entries) latestById.get(id)!.markSent(values);
  return { a2uiClientDataModel: { version: 'v0.9', surfaces: Object.fromEntries(entries) } };
}
