// Injected into every page. It polls only when asked, which is after the stream's last byte. It reads
// only the last 3,000 characters of rendered text, so its cost does not grow with the page.
{
  /** The flat tree, last node first: slotted content counts where it is shown. */
  function* backwards(node) {
    if (/^(STYLE|SCRIPT)$/.test(node.nodeName)) return;
    const slotted = node.assignedNodes?.() ?? [];
    if (slotted.length) for (const child of slotted.reverse()) yield* backwards(child);
    else
      for (let child = (node.shadowRoot ?? node).lastChild; child; child = child.previousSibling)
        yield* backwards(child);
    yield node;
  }

  /** About the last `length` characters of visible text. It stops early if `enough` accepts the text so far. */
  function tail(length, enough) {
    let text = '';
    for (const node of backwards(document.body)) {
      if (node.nodeType !== Node.TEXT_NODE) continue;
      let box = node.parentElement ?? node.parentNode.host;
      while (box.parentElement && getComputedStyle(box).display === 'contents') box = box.parentElement;
      if (!box.checkVisibility({ visibilityProperty: true })) continue;
      text = node.data.slice(-length) + text;
      if (text.length > length || enough?.(text)) break;
    }
    return text;
  }

  function shown(strings) {
    const hasAll = (text) => strings.every((string) => text.includes(string));
    return hasAll(tail(3000, hasAll));
  }

  function lastVisible(selector) {
    for (const node of backwards(document.body))
      if (node.matches?.(selector) && node.checkVisibility()) return node;
  }

  const input = () => lastVisible('textarea:enabled, [contenteditable=true]');
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

  async function until(test, every) {
    while (!test()) await new Promise((resolve) => setTimeout(resolve, every));
    await frame();
  }

  window.probe = {
    ready: () => until(() => window.bench && (input() || location.search.endsWith('&closed')), 20),
    shown: (strings) => until(() => shown(strings), 100),
    /** Looks before every frame, and leaves a mark in the trace at the first one that shows the strings. */
    async markWhenShown(strings) {
      do await new Promise(requestAnimationFrame);
      while (!shown(strings));
      performance.mark('shown');
    },
    click: (selector) => lastVisible(selector).click(),
    /** Focuses the composer. Resolves to the milliseconds from each of the next keys to the end of its frame. */
    timeKeys(count) {
      const times = [];
      input().focus();
      const onKey = ({ timeStamp }) =>
        requestAnimationFrame(() =>
          scheduler.postTask(() => times.push(performance.now() - timeStamp), { priority: 'user-blocking' }),
        );
      addEventListener('keydown', onKey, true);
      return until(() => times.length === count, 100).then(() => times);
    },
    /** From now on, adds the size of all that is put into IndexedDB to `probe.bytesWritten`. */
    countWrites() {
      const { put } = IDBObjectStore.prototype;
      this.bytesWritten = 0;
      IDBObjectStore.prototype.put = function (value, ...rest) {
        window.probe.bytesWritten += JSON.stringify(value).length;
        return put.call(this, value, ...rest);
      };
    },
    /** After the clock has stopped: how many of the answer's lines are not on the page in full. */
    missing(source) {
      const bare = (text) => text.replace(/[^a-z0-9]/gi, '');
      const page = bare(
        [...backwards(document.body)]
          .filter((n) => n.nodeType === Node.TEXT_NODE)
          .reverse()
          .map((n) => n.data)
          .join(''),
      );
      let from = 0;
      return source.split('\n').filter((line) => {
        if (line.startsWith('```')) return false;
        const at = page.indexOf(bare(line), from);
        from = Math.max(from, at);
        return at < 0;
      }).length;
    },
    /** Counts the frames that show other text than the one before. It is costly, so nothing is timed meanwhile. */
    async countFrames(last) {
      let changes = 0;
      for (let before, now = ''; !now.includes(last); before = now) {
        await new Promise(requestAnimationFrame);
        now = tail(300);
        if (before !== undefined && now !== before) changes++;
      }
      return changes;
    },
  };
}
