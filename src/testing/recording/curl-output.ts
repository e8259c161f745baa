// Separates a response's body from the rest of what `curl -i` or `curl -v` prints.
import { errorAtLine, quote } from './errors.js';

const STATUS_LINE = /^(?:< )?HTTP\/[\d.]+ (\d{3})\b/;
const HEADER = /^(?!data:)[\w-]+:/;
/** What `curl -v` says about the connection, the request and the response's headers. */
const REMARK = /^(?:[*<>](?: |$)|[{}] \[\d+ bytes data\]$|Note: |curl: \(\d+\) )/;
const METER_HEADING = /^(?:% Total +% Received|Dload +Upload)/;

/** One update of the progress meter: eight amounts, three times, and a speed that is five characters wide. */
const METER = String.raw`\r? {0,2}(?:\d[\d.]*[kMGTP]? {1,6}){8}(?:[-\d]{1,2}:[-\d]{2}:[-\d]{2} {1,2}?){3}[ \d.]{4}[\dkMGTP]`;
const CLOSING_REMARK = String.raw`(?:${METER}\r?\n)?\* Connection #\d+ to host \S+ left intact\r?\n`;
/** Curl writes these while the body is being written, so they can land in the middle of an event. */
const INTERRUPTIONS = new RegExp(`${CLOSING_REMARK}|${METER}`, 'g');

/** The lines of the body. Other lines are left blank, so that errors can give the right line number. */
export function bodyLines(output: string): string[] {
  const lines = output.replace(INTERRUPTIONS, '').split(/\r*\n|\r/);
  // Editors and terminals indent and pad lines, and white space means nothing around an event's JSON.
  return blankHeaders(lines.map((line) => line.trim()));
}

function blankHeaders(lines: string[]): string[] {
  let inHeaders = false;
  let refusal: SyntaxError | undefined;
  const body = lines.map((line, index) => {
    const status = STATUS_LINE.exec(line);
    // A later status replaces this one, because curl also prints the redirects and challenges that it got past.
    if (status) refusal = Number(status[1]) >= 300 ? describeRefusal(lines, index) : undefined;
    inHeaders = status !== null || (inHeaders && HEADER.test(line));
    return inHeaders || isFromCurl(line) ? '' : line;
  });
  if (refusal) throw refusal;
  return body;
}

function isFromCurl(line: string): boolean {
  return REMARK.test(line) || METER_HEADING.test(line);
}

function describeRefusal(lines: string[], statusIndex: number): SyntaxError {
  const [status, ...rest] = lines.slice(statusIndex);
  const body = rest.filter((line) => !HEADER.test(line) && !isFromCurl(line));
  const said = body.join(' ').trim();
  const reason = said && ` It said ${quote(said)}.`;
  return errorAtLine(statusIndex + 1, `the server answered ${quote(status!)} instead of a stream.${reason}`);
}
