/** Whether two objects, or two arrays, hold the very same values. An absent field equals `undefined`. */
export function shallowEqual(a: object, b: object): boolean {
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => item === b[index]);
  }
  for (const key in a) if (a[key as never] !== b[key as never]) return false;
  for (const key in b) if (a[key as never] !== b[key as never]) return false;
  return true;
}
