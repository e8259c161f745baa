import { shallowEqual } from '../../../../util/shallow-equal.js';

/** One block or list item. The parser cuts a very long one into several pieces, and all others have one. */
export type Pieces<Node> = [Node, ...Node[]];

/** Puts each node together with those that continue it. */
export function joinPieces<Node extends { piece: number; type?: string }>(
  nodes: readonly Node[],
): Pieces<Node>[] {
  const joined: Pieces<Node>[] = [];
  for (const node of nodes) {
    const last = joined.at(-1);
    if (node.piece > 0 && last && last[0].type === node.type) last.push(node);
    else joined.push([node]);
  }
  return joined;
}

/** For `memo`: the list of pieces is new on every render, so it is compared by what it holds. */
export function haveSamePieces<Props extends { pieces: object[] }>(before: Props, after: Props): boolean {
  return (
    shallowEqual(before.pieces, after.pieces) && shallowEqual({ ...before, pieces: after.pieces }, after)
  );
}
