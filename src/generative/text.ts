/** Converts a value that should have been a string. A list, an object or a missing value becomes `''`. */
export function asText(value: unknown): string {
  return typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean'
    ? String(value)
    : '';
}
