/**
 * A version 4 UUID, the form that some servers demand of a thread id. It is built on `getRandomValues`
 * because `crypto.randomUUID` does not exist on pages served over plain HTTP.
 */
export function newId(): string {
  const random = crypto.getRandomValues(new Uint8Array(36));
  return 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, (slot, index: number) => {
    // An `x` is any hex digit. The `y` holds the variant, and is 8, 9, a or b.
    const digit = slot === 'x' ? random[index]! % 16 : 8 + (random[index]! % 4);
    return digit.toString(16);
  });
}

/** `id`, or else the first of `id-2`, `id-3`… that is free. The same inputs always give the same id. */
export function freeId(id: string, taken: (id: string) => boolean): string {
  let free = id;
  for (let n = 2; taken(free); n++) free = `${id}-${n}`;
  return free;
}
