/** Waking the parsers costs more than a small piece of text does, so a fast stream is read in batches. */
const GATHER_MS = 16;
const MAX_HELD = 2 ** 14;

export interface Gatherer {
  /** Passes the text on at once after a quiet spell, and otherwise with the next batch. */
  add(text: string): void;
  /** Passes on what is held. A background tab's timers are slow, so the end of a stream must not wait for one. */
  flush(): void;
}

/** Joins pieces of text that come in quick succession. `fail` hears what `take` throws where no caller can. */
export function gather(take: (text: string) => void, fail: (error: unknown) => void): Gatherer {
  let held = '';
  let last = -Infinity;
  let timer: ReturnType<typeof setTimeout> | undefined;

  const flush = (): void => {
    const text = held;
    held = '';
    clearTimeout(timer);
    timer = undefined;
    last = performance.now();
    take(text);
  };
  const flushLate = (): void => {
    try {
      flush();
    } catch (error) {
      fail(error);
    }
  };
  return {
    flush,
    add(text) {
      held += text;
      if (held.length > MAX_HELD || performance.now() - last >= GATHER_MS) flush();
      else timer ??= setTimeout(flushLate, GATHER_MS);
    },
  };
}
