/** Code that a plain reply does not need. Once it has been loaded, it can be used without waiting. */
class OnDemand<T> {
  value?: T;

  constructor(private readonly fetch: () => Promise<T>) {}

  /** The wait for it, or nothing if it is there. */
  load(): Promise<T> | undefined {
    return this.value ? undefined : this.fetch().then((value) => (this.value = value));
  }
}

export const patcher = new OnDemand(async () => (await import('./stream/patch.js')).applyPatch);
export const streamingParser = new OnDemand(async () => (await import('jsonriver')).parse);

/** The wait for the code that an event needs, if there is one. */
export function loadFor(event: unknown): Promise<unknown> | undefined {
  const { type } = Object(event) as { type?: unknown };
  if (type === 'STATE_DELTA' || type === 'ACTIVITY_DELTA') return patcher.load();
  // Without the parser a card only lacks its partial arguments, which is no reason to fail a run.
  if (type === 'TOOL_CALL_START' || type === 'TOOL_CALL_CHUNK')
    return streamingParser.load()?.catch(() => {});
  return undefined;
}
