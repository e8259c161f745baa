import { createParser } from 'eventsource-parser';
import { endsRun, isRunEvent, type RawEvent, type RecordedRun } from '../steps.js';
import { DONE, isUIMessageStream, translateResponses } from './ai-sdk.js';
import { bodyLines } from './curl-output.js';
import { errorAtLine, quote } from './errors.js';

/** Reads the text of a saved event stream, with or without its headers, and returns the runs in it. */
export function readEventStream(text: string): RecordedRun[] {
  const all = parseEvents(bodyLines(text));
  if (isUIMessageStream(all)) return translateResponses(all);
  const events = all.filter((event) => event !== DONE);
  if (events.length === 0) {
    throw new SyntaxError('The recording holds no events: no line starts with "data:".');
  }
  return splitRuns(events);
}

function parseEvents(lines: string[]): RawEvent[] {
  const events: RawEvent[] = [];
  let lineNumber = 0;
  let dataLine: number | undefined;
  const parser = createParser({
    onEvent({ data }) {
      if (data === '[DONE]') events.push(DONE);
      else if (data.trim()) events.push(parseEvent(data, dataLine ?? lineNumber));
      dataLine = undefined;
    },
    onError({ type, line = '' }) {
      if (type === 'unknown-field')
        throw errorAtLine(lineNumber, explainStrayLine(line, dataLine !== undefined));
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
    throw errorAtLine(line, `the event is not valid JSON (${(error as Error).message}). ${advice}`);
  }
  if (typeof event?.type !== 'string')
    throw errorAtLine(line, `${quote(data)} is not an AG-UI event: it has no "type".`);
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
