import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { createParser } from 'eventsource-parser';
import { endsRun, isRunEvent, type RawEvent, type RecordedRun } from './steps.js';

const STATUS_LINE = /^(?:< )?HTTP\/[\d.]+ (\d{3})\b/;
const HEADER = /^(?!data:)[\w-]+:/;
/** What `curl -v` says about the connection, the request and the response's headers. */
const CURL_REMARK = /^(?:[*<>](?: |$)|[{}] \[\d+ bytes data\]$)/;

/**
 * Reads a saved event stream, such as the output of `curl`, with or without its headers. Gives one reply for each run
 * in it, so `new ScriptedAgent(readRecording(saved))` replays them in turn.
 *
 * @param recording The text, or a file's bytes: UTF-8, or UTF-16 with a byte order mark.
 * @throws A `SyntaxError` that names the line and the cause.
 */
export function readRecording(recording: string | Uint8Array | ArrayBuffer): RecordedRun[] {
  const text = typeof recording === 'string' ? recording : legacyHookDecode(new Uint8Array(recording));
  // Editors and terminals indent and pad lines, and white space means nothing around an event's JSON.
  const lines = text.split(/\r*\n|\r/).map((line) => line.trim());
  const events = parseEvents(withoutHeaders(lines));
  if (events.length === 0)
    throw new SyntaxError('The recording holds no events: no line starts with "data:".');
  return splitRuns(events);
}

/** Blanks the headers of each response, which keeps the other lines' numbers. */
function withoutHeaders(lines: string[]): string[] {
  let inHeaders = false;
  let refusal: SyntaxError | undefined;
  const body = lines.map((line, index) => {
    const status = STATUS_LINE.exec(line);
    // A later status replaces this one: curl also prints the redirects and challenges that it got past.
    if (status) refusal = Number(status[1]) >= 300 ? refused(lines, index) : undefined;
    inHeaders = status !== null || (inHeaders && HEADER.test(line));
    return inHeaders || CURL_REMARK.test(line) ? '' : line;
  });
  if (refusal) throw refusal;
  return body;
}

function refused(lines: string[], index: number): SyntaxError {
  const [status, ...rest] = lines.slice(index);
  const said = rest.filter((line) => !HEADER.test(line) && !CURL_REMARK.test(line)).join(' ');
  const reason = said.trim() && ` It said ${quote(said.trim())}.`;
  return fault(index + 1, `the server answered ${quote(status!)} instead of a stream.${reason}`);
}

function parseEvents(lines: string[]): RawEvent[] {
  const events: RawEvent[] = [];
  let lineNumber = 0;
  let dataLine: number | undefined;
  const parser = createParser({
    onEvent({ data }) {
      if (data.trim() && data !== '[DONE]') events.push(parseEvent(data, dataLine ?? lineNumber));
      dataLine = undefined;
    },
    onError({ type, line = '' }) {
      if (type === 'unknown-field') throw fault(lineNumber, explainStrayLine(line, dataLine !== undefined));
    },
  });
  // The extra blank line ends a last event that was saved without one.
  for (const line of [...lines, '']) {
    lineNumber++;
    if (line.startsWith('data:')) dataLine ??= lineNumber;
    parser.feed(`${line}\n`);
  }
  return events;
}

function explainStrayLine(line: string, insideEvent: boolean): string {
  if (line.includes('\0'))
    return 'this is not UTF-8 text. Pass the bytes of a UTF-16 file, with its byte order mark.';
  const advice = insideEvent ? 'Was the line above it wrapped?' : 'Each event starts with "data:".';
  return `${quote(line)} is not part of an event stream. ${advice}`;
}

function parseEvent(data: string, line: number): RawEvent {
  let event: Partial<RawEvent> | null;
  try {
    event = JSON.parse(data) as typeof event;
  } catch (error) {
    const advice = data.includes('}\n{') ? 'Put a blank line between events.' : 'Was it cut off or edited?';
    throw fault(line, `the event is not valid JSON (${(error as Error).message}). ${advice}`);
  }
  if (typeof event?.type !== 'string')
    throw fault(line, `${quote(data)} is not an AG-UI event: it has no "type".`);
  return event as RawEvent;
}

function splitRuns(events: RawEvent[]): RecordedRun[] {
  const runs: RawEvent[][] = [[]];
  let lastRunEvent: RawEvent | undefined;
  for (const event of events) {
    // A run that fails at once consists of its error alone.
    const startsRun = event.type === 'RUN_STARTED' || (event.type === 'RUN_ERROR' && endsRun(lastRunEvent));
    if (startsRun && lastRunEvent) runs.push([]);
    if (isRunEvent(event)) lastRunEvent = event;
    runs.at(-1)!.push(event);
  }
  return runs.map((run) => ({ events: run }));
}

function fault(line: number, cause: string): SyntaxError {
  return new SyntaxError(`Line ${line} of the recording: ${cause}`);
}

function quote(text: string): string {
  return `“${text.length > 120 ? `${text.slice(0, 120)}…` : text}”`;
}
