import { readId } from '../../protocol/read-fields.js';
import type { AgentEvent } from '../../protocol/types.js';
import { isObject, toText } from '../../util/json.js';
import type { Envelope } from '../transcript/base-entry.js';
import type { TextEntry } from '../transcript/text-entry.js';
import type { ReadContext } from './read-context.js';
import { readDetails } from './read-messages.js';

/** A message that this run has started. */
interface StreamedMessage {
  envelope: Envelope;
  /** Where its text goes. The echo of a user's message has no entry, so that it is not shown twice. */
  entry?: TextEntry;
  open: boolean;
  /** How many cards the run had added when the entry was opened. */
  cardsBefore: number;
}

const OTHER_SPEAKERS: unknown[] = ['user', 'system', 'developer'];

/** Reads the text, or the reasoning, of one run into the transcript, in whatever order its events come. */
export class TextReader {
  /** By the ids that the server uses. */
  readonly #messages = new Map<string, StreamedMessage>();
  /** The id that an event without one is taken to mean. */
  #latestId = '';

  constructor(
    private readonly context: ReadContext,
    private readonly defaultRole: 'assistant' | 'reasoning',
  ) {}

  start(event: AgentEvent): StreamedMessage {
    const { transcript, warn } = this.context;
    const givenId = readId(event.messageId) ?? this.context.inventId(event);
    this.#latestId = givenId;
    const earlier = this.#messages.get(givenId);
    if (earlier?.open) {
      warn('reused-id', `The message ${givenId} was started twice.`);
      return earlier;
    }

    const hasOwnRole = this.defaultRole === 'assistant' && OTHER_SPEAKERS.includes(event.role);
    const role = hasOwnRole ? (event.role as Envelope['role']) : this.defaultRole;
    const id = this.context.claimId(givenId, role);
    const isKnown = transcript.entriesOf(id).some((entry) => entry.kind === 'text');
    if (isKnown) warn('reused-id', `The message id ${id} was used again.`);

    const envelope = { id, role, ...readDetails(event) };
    const message: StreamedMessage = { envelope, open: true, cardsBefore: 0 };
    this.#messages.set(givenId, message);
    if (isKnown && role === 'user') return message;
    if (earlier?.envelope.role === role) message.entry = earlier.entry;
    this.#open(message);
    return message;
  }

  content(event: AgentEvent): void {
    const { transcript, warn } = this.context;
    const id = this.#idOf(event);
    let message = this.#messages.get(id);
    if (!message) {
      warn('missing-start', `${event.type} came for a message that was not started.`);
      message = this.start(event);
    } else if (!message.open) {
      warn('content-after-end', `${event.type} came after the end of the message ${id}.`);
    }

    const delta = toText(event.delta);
    if (!message.entry || !delta) return;
    const cardCameBetween = message.cardsBefore !== this.context.cardCount(message.envelope.subagentRunId);
    if (!message.open || cardCameBetween || !transcript.isOnPath(message.entry)) this.#open(message);
    if (isObject(event.metadata)) message.entry.addMetadata(event.metadata);
    message.entry.append(delta);
  }

  end(event: AgentEvent): void {
    const message = this.#messages.get(this.#idOf(event));
    if (!message) {
      this.context.warn('wrong-id', `${event.type} came for a message that was not started.`);
      return;
    }
    if (isObject(event.metadata)) message.entry?.addMetadata(event.metadata);
    message.open = false;
    message.entry?.endStreaming();
  }

  /** Ends the messages that the run left open. */
  close(cutOff: boolean): void {
    const lastEntry = this.context.transcript.entries.at(-1);
    for (const [id, message] of this.#messages) {
      // A server closes the open message before it reports a stop or an error, so that end proves nothing.
      const wasLastSaid = message.envelope.role === 'assistant' && message.entry === lastEntry;
      if (!message.open && !(cutOff && wasLastSaid)) continue;
      if (!cutOff) this.context.warn('missing-end', `The run finished with the message ${id} still open.`);
      message.open = false;
      message.entry?.endStreaming({ cutOff });
    }
  }

  #idOf(event: AgentEvent): string {
    const id = readId(event.messageId);
    if (!id && !event.legacy) this.context.warn('missing-id', `${event.type} came without a messageId.`);
    return id ?? this.#latestId;
  }

  /** Makes sure that the message's text goes to the end of the transcript, into a new entry if need be. */
  #open(message: StreamedMessage): void {
    const { context } = this;
    if (!message.entry || message.entry !== context.transcript.entries.at(-1)) {
      message.entry?.endStreaming();
      // A snapshot may have renamed the message since it started.
      const { id, role } = message.entry?.envelope ?? message.envelope;
      const envelope = { ...message.envelope, id: context.claimId(id, role) };
      message.entry = context.append(context.transcript.createText(envelope));
    }
    message.entry.startStreaming();
    message.open = true;
    message.cardsBefore = context.cardCount(message.envelope.subagentRunId);
  }
}
