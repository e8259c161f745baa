import { nonEmpty } from '../../util/json.js';
import type { Scope } from '../registry/scope.js';
import type { UnknownArgs } from '../schema/types.js';

/** The title that the host registered for a call. It throws if the host's function does. */
export function titleOf(scope: Scope, name: string, args: unknown): string | undefined {
  const title = scope.callOption(name, 'title');
  return nonEmpty(typeof title === 'function' ? title(args as UnknownArgs) : title);
}
