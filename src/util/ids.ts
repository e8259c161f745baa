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

let lastTime = 0;

/** A version 7 UUID. It begins with the time, so an id that was made later sorts later. */
export function newOrderedId(): string {
  lastTime = Math.max(Date.now(), lastTime + 1);
  const time = lastTime.toString(16).padStart(12, '0');
  return `${time.slice(0, 8)}-${time.slice(8)}-7${newId().slice(15)}`;
}

export const isOrderedId = (id: string): boolean => /^[\da-f]{8}-[\da-f]{4}-7[\da-f]{3}-/.test(id);

/** `id`, or else the first of `id-2`, `id-3`… that is free. The same inputs always give the same id. */
export function freeId(id: string, taken: (id: string) => boolean): string {
  let free = id;
  for (let n = 2; taken(free); n++) free = `${id}-${n}`;
  return free;
}

/** An id without the number that `freeId` may have added to it. */
export const withoutAddedNumber = (id: string): string => id.replace(/-\d+$/, '');
