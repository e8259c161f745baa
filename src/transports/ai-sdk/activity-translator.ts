import { defined, isObject, type JsonObject, nonEmpty } from '../../util/json.js';
import { FILE_ACTIVITY, SOURCE_ACTIVITY } from '../../protocol/extensions.js';
import { toMediaPart } from './files.js';
import { MESSAGE_METADATA, type Origin, originOf, toMetadata, unwrap, wrap } from './origin.js';
import type { ResponseState } from './response.js';
import type { Chunk, UIPart } from './types.js';

/** An activity that later chunks can replace, in this response or in one that continues it. */
interface Replaceable {
  messageId: string;
  origin: Origin;
  value: unknown;
}

const keyOf = ({ type, id }: UIPart): string => JSON.stringify([type, id]);

/** Merges objects key by key at every depth, as the SDK merges message metadata. */
function mergeDeep(base: unknown, change: unknown): unknown {
  if (!isObject(base) || !isObject(change)) return change;
  const changed = Object.entries(change).map(([key, value]) => [key, mergeDeep(base[key], value)]);
  return { ...base, ...Object.fromEntries(changed) };
}

/** Translates the parts that are neither text nor tool calls. Each becomes an activity. */
export class ActivityTranslator {
  readonly #replaceable = new Map<string, Replaceable>();

  constructor(private readonly response: ResponseState) {
    for (const message of response.continued) {
      const origin = originOf(message);
      if (message.role !== 'activity' || !origin) continue;
      const key = origin.part ? keyOf(origin.part) : message.activityType;
      this.#replaceable.set(key, { messageId: message.id, origin, value: unwrap(message.content, origin) });
    }
  }

  /** A `data-progress` part is an activity of the type `progress`. Transient data is only announced. */
  data({ type, id, data, transient }: Chunk): void {
    if (transient) return this.response.emit({ type: 'CUSTOM', name: type, value: data });
    const part = defined({ type, id: nonEmpty(id) });
    const key = keyOf(part);
    if (!part.id) this.#replaceable.delete(key);
    this.#replace(key, type.slice('data-'.length), part, data);
  }

  messageMetadata({ messageMetadata }: Chunk): void {
    if (messageMetadata == null) return;
    const merged = mergeDeep(this.#replaceable.get(MESSAGE_METADATA)?.value, messageMetadata);
    this.#replace(MESSAGE_METADATA, MESSAGE_METADATA, undefined, merged);
  }

  file(chunk: Chunk): void {
    const { type, providerMetadata } = chunk;
    this.#add(FILE_ACTIVITY, toMediaPart(chunk), defined({ type, providerMetadata }));
  }

  source(chunk: Chunk): void {
    this.#addSource(chunk, chunk);
  }

  /** Lists the sources that a text cites. They go back with that text, and not as parts of their own. */
  citations({ citations }: Chunk): void {
    for (const citation of Array.isArray(citations) ? citations : []) {
      if (isObject(citation?.source)) this.#addSource(citation.source, undefined);
    }
  }

  /** A part that the chat cannot draw, but that the provider needs back. */
  opaque({ type, ...content }: Chunk): void {
    this.#add(type, content, { type });
  }

  forget(messageIds: ReadonlySet<string>): void {
    for (const [key, { messageId }] of this.#replaceable) {
      if (messageIds.has(messageId)) this.#replaceable.delete(key);
    }
  }

  #addSource({ title, url }: JsonObject, part: UIPart | undefined): void {
    this.#add(SOURCE_ACTIVITY, defined({ title: nonEmpty(title), url: nonEmpty(url) }), part);
  }

  #add(activityType: string, content: object, part: UIPart | undefined): void {
    this.#emit(this.response.nextId(), activityType, content, this.response.origin(part));
  }

  #replace(key: string, activityType: string, part: UIPart | undefined, value: unknown): void {
    const known = this.#replaceable.get(key);
    const messageId = known?.messageId ?? (part ? this.response.nextId() : this.response.metadataId);
    const { object, wrapped } = wrap(value);
    const origin = defined({ ...(known?.origin ?? this.response.origin(part)), wrapped });
    this.#replaceable.set(key, { messageId, origin, value });
    this.#emit(messageId, activityType, object, origin);
  }

  #emit(messageId: string, activityType: string, content: object, origin: Origin): void {
    const metadata = toMetadata(origin);
    this.response.emit({ type: 'ACTIVITY_SNAPSHOT', messageId, activityType, content, metadata });
  }
}
