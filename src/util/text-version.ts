/**
 * A point in the life of a text. Each one links to the next by the text that was appended, so whoever keeps the
 * version that it last read can find what is new without comparing the whole text.
 */
export interface TextVersion {
  next?: { appended: string; version: TextVersion };
}

/** Notes that a text has grown, and returns its new version. */
export function nextVersion(current: TextVersion, appended: string): TextVersion {
  const version = {};
  current.next = { appended, version };
  return version;
}

/** What was appended between two versions of a text, or `undefined` if the text was replaced meanwhile. */
export function textSince(
  earlier: TextVersion | undefined,
  later: TextVersion | undefined,
): string | undefined {
  let version = earlier;
  let appended = '';
  while (version?.next && version !== later) {
    appended += version.next.appended;
    version = version.next.version;
  }
  return version && version === later ? appended : undefined;
}
