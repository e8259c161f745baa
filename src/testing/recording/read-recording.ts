import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import { messageOf } from '../../protocol/problems.js';
import type { RawEvent, RecordedRun } from '../steps.js';
import { readEventStream } from './event-stream.js';
import { isRecorderFile, readEntries, type Entry } from './format.js';
import { isHar, readHar } from './har.js';

/** A recording's text, or its file's bytes: UTF-8, or UTF-16 with a byte order mark. */
export type RecordingFile = string | Uint8Array | ArrayBuffer;

/** A `Recorder`'s file holds a whole conversation. Every other kind holds only the agent's side of it. */
export type Recording = { entries: Entry[] } | { runs: RecordedRun[] };

/**
 * Reads the agent's side of a recording: the output of `curl`, a HAR file, or a file that a `Recorder` saved.
 * It returns one reply for each run, so `new ScriptedAgent(readRecording(saved))` replays them in turn.
 *
 * @param recording The text, or a file's bytes: UTF-8, or UTF-16 with a byte order mark.
 * @throws A `SyntaxError` that names the place and the cause.
 */
export function readRecording(recording: string | Uint8Array | ArrayBuffer): RecordedRun[] {
  const parsed = parseRecording(recording);
  return 'runs' in parsed ? parsed.runs : runsOf(parsed.entries);
}

export function parseRecording(file: RecordingFile): Recording {
  const text = typeof file === 'string' ? file : decode(new Uint8Array(file));
  // `trim` also removes a byte order mark.
  const trimmed = text.trim();
  if (!/^\{\s*"(?!type")/.test(trimmed)) return { runs: readEventStream(text) };

  const json = parseJson(trimmed);
  if (isRecorderFile(json)) return { entries: readEntries(json) };
  if (isHar(json)) return { runs: readHar(json) };
  // This is probably a server's error. The reader of streams quotes it.
  return { runs: readEventStream(text) };
}

function decode(bytes: Uint8Array): string {
  try {
    const decoder = new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true });
    // With `stream`, a file that ends inside a character is reported as cut off, and not as another encoding.
    return decoder.decode(bytes, { stream: true });
  } catch (error) {
    const message = 'The recording is not UTF-8, or UTF-16 with a byte order mark. Save it as UTF-8.';
    throw new SyntaxError(message, { cause: error });
  }
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const message = `The recording is not valid JSON (${messageOf(error)}). Was it cut off or edited?`;
    throw new SyntaxError(message, { cause: error });
  }
}

function runsOf(entries: Entry[]): RecordedRun[] {
  const runs: RawEvent[][] = [];
  let startsOver = false;
  for (const entry of entries) {
    if (entry.type === 'request') runs.push([]);
    if (entry.type === 'request' || entry.type === 'rejoin') startsOver = true;
    const events = runs.at(-1);
    if (!events) continue;
    if (entry.type === 'event' && entry.event) {
      // A rejoined run is sent again from its start, and replaces what came before the break.
      if (startsOver) events.length = 0;
      startsOver = false;
      events.push(entry.event as RawEvent);
    }
    if (entry.type === 'end' && entry.failure && events.at(-1)?.type !== 'RUN_ERROR') {
      events.push({ type: 'RUN_ERROR', message: entry.failure.message });
    }
  }
  return runs.map((events) => ({ events }));
}
