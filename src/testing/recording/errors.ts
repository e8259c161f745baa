export function errorAtLine(line: number, cause: string): SyntaxError {
  return new SyntaxError(`Line ${line} of the recording: ${cause}`);
}

/** Quotes the beginning of a text, for an error message. */
export function quote(text: string): string {
  return `“${text.length > 120 ? `${text.slice(0, 120)}…` : text}”`;
}
