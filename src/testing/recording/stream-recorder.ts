import type { Stream } from '../../core/ports/transport.js';
import { httpStatusOf, INCOMPLETE_RUN, toProblem } from '../../protocol/problems.js';
import { readObject } from '../../protocol/read-fields.js';
import type { RunAgentInput } from '../../protocol/types.js';
import { toPlain } from '../../util/json.js';
import { endsRun, type RawEvent } from '../steps.js';
import { eventEntry } from './event-entry.js';
import type { Entry, RecordedFailure } from './format.js';
import { withoutRequestDetails } from './privacy.js';

/** Records what the agent sends on a stream, and how the stream ends. */
export class StreamRecorder {
  readonly #add: (entry: Entry) => void;
  /** The latest recorded run: the id in its request, and the one that the server gave it. */
  #run?: { requestId: string; serverId?: unknown };

  constructor(add: (entry: Entry) => void) {
    this.#add = add;
  }

  /** Whether a request asks for the latest recorded run again. */
  isRejoin(input: RunAgentInput): boolean {
    return input.runId === this.#run?.requestId;
  }

  /** The person has left the thread. What the server later sends about its run is history. */
  forgetRun(): void {
    this.#run = undefined;
  }

  recordingRun(stream: Stream): Stream {
    return (input, options) => {
      this.#run = { requestId: input.runId };
      return this.#recording(stream, { isRejoin: false })(input, options);
    };
  }

  recordingRejoin(stream: Stream): Stream {
    return (input, options) => {
      this.#add({ type: 'rejoin' });
      return this.#recording(stream, { isRejoin: true })(input, options);
    };
  }

  recordingAppRequest(stream: Stream, request: string): Stream {
    return async (input, options) => {
      const events: unknown[] = [];
      const onEvent = (event: unknown): void => {
        events.push(toPlain(withoutRequestDetails(event)));
        options.onEvent(event);
      };
      try {
        await stream(input, { ...options, onEvent });
      } finally {
        this.#add({ type: 'appRequest', request, events });
      }
    };
  }

  #recording(stream: Stream, { isRejoin }: { isRejoin: boolean }): Stream {
    return async (input, options) => {
      const run = this.#run!;
      let isOpen = true;
      let wasPosted = isRejoin;
      // To rejoin a run, a runtime sends the whole thread again. The runs before this one are left out.
      let isSkipping = isRejoin;
      let hasFinalEvent = false;
      let lastEvent: RawEvent | undefined;

      const recordEnd = (failure?: RecordedFailure): void => {
        if (isOpen) this.#add({ type: 'end', failure });
        isOpen = false;
      };
      const onPost = (): void => {
        wasPosted = true;
        options.onPost();
      };
      const onEvent = (event: unknown): void => {
        lastEvent = readObject(event) as RawEvent | undefined;
        if (lastEvent?.type === 'RUN_STARTED') {
          if (!isRejoin) run.serverId = lastEvent.runId;
          if (startsRun(lastEvent, run.requestId, run.serverId)) isSkipping = false;
        }
        if (isOpen && !isSkipping) this.#add(eventEntry(event));
        if (!isSkipping && endsRun(lastEvent)) hasFinalEvent = true;
        options.onEvent(event);
      };
      options.signal.addEventListener('abort', () => {
        // The chat closes a stream that a server keeps open after its run. Any other abort follows from an act.
        if (hasFinalEvent) recordEnd();
        isOpen = false;
      });

      try {
        await stream(input, { ...options, onPost, onEvent });
        const brokeInEarlierRun = isSkipping && lastEvent !== undefined && !endsRun(lastEvent);
        recordEnd(brokeInEarlierRun ? INCOMPLETE_RUN : undefined);
      } catch (error) {
        recordEnd(toFailure(error, wasPosted));
        throw error;
      }
    };
  }
}

function startsRun({ runId, input }: RawEvent, requestId: string, serverId: unknown): boolean {
  const ids = [runId, readObject(input)?.runId];
  return ids.includes(requestId) || (serverId !== undefined && runId === serverId);
}

function toFailure(error: unknown, wasPosted: boolean): RecordedFailure {
  const problem = toProblem(error, 'request-failed');
  const failure: RecordedFailure = {
    code: problem.code,
    message: problem.message,
    status: httpStatusOf(problem),
  };
  if (!wasPosted) failure.unsent = true;
  return failure;
}
