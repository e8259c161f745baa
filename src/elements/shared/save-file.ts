/** A browser may read an object URL some time after the click that starts its download. */
const REVOKE_DELAY = 60_000;

/** Has the browser save bytes that came from an agent or an app. */
export function saveFile(name: string, bytes: Uint8Array<ArrayBuffer>): void {
  // The URL has the page's origin. With the file's own type, such as HTML, opening it would run its scripts there.
  const url = URL.createObjectURL(new Blob([bytes], { type: 'application/octet-stream' }));
  const link = document.createElement('a');
  link.href = url;
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(url), REVOKE_DELAY);
}
