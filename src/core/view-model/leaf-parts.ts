import type { LeafPart, TurnPart } from './types.js';

/** The parts in their order, with each group replaced by what it holds. */
export const leafParts = (parts: readonly TurnPart[]): LeafPart[] =>
  parts.flatMap((part) => (part.type === 'group' ? leafParts(part.parts) : part));
