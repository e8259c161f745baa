/**
 * A version 4 UUID, the form that some servers demand of a thread id. It is built on `getRandomValues`
 * because `crypto.randomUUID` does not exist on pages served over plain HTTP.
 */
export function newId(): string {
  const random = crypto.getRandomValues(new Uint8Array(36));
  return 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, (slot, i: number) =>
    (slot === 'x' ? random[i]! & 15 : (random[i]! & 3) | 8).toString(16),
  );
}

/** `id`, or else the first of `id-2`, `id-3`… that is free. The same inputs always give the same id. */
export function freeId(id: string, taken: (id: string) => boolean): string {
  let free = id;
  for (let n = 2; taken(free); n++) free = `${id}-${n}`;
  return free;
}
