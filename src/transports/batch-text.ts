/** Waking the parsers costs more than a small piece of text does, so a fast stream is read in batches. */
const BATCH_MS = 16;
const MAX_HELD = 2 ** 14;

export interface TextBatcher {
  /** Passes the text on at once after a quiet spell, and otherwise with the next batch. */
  add(text: string): void;
  /** Passes on what is held. A background tab's timers are slow, so the end of a stream must not wait for one. */
  flush(): void;
}

/** Joins pieces of text that come in quick succession. `onError` gets what `onBatch` throws when a timer calls it. */
export function batchText(onBatch: (text: string) => void, onError: (error: unknown) => void): TextBatcher {
  let held = '';
  let last = -Infinity;
  let timer: ReturnType<typeof setTimeout> | undefined;

  const flush = (): void => {
    const text = held;
    held = '';
    clearTimeout(timer);
    timer = undefined;
    last = performance.now();
    onBatch(text);
  };
  const flushFromTimer = (): void => {
    try {
      flush();
    } catch (error) {
      onError(error);
    }
  };
  return {
    flush,
    add(text) {
      held += text;
      if (held.length > MAX_HELD || performance.now() - last >= BATCH_MS) flush();
      else timer ??= setTimeout(flushFromTimer, BATCH_MS);
    },
  };
}
