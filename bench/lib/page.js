// What the pages share, so that they all show the same thing.
const query = new URLSearchParams(globalThis.location?.search);
export const url = query.get('url');
/** True for a page run as `NAME:tuned`: it turns on its library's documented speed options. */
export const tuned = query.has('tuned');

export const labels = {
  show_rows: (args) => `rows: ${args?.rows?.length ?? 0}, last: ${args?.rows?.at(-1)?.name ?? ''}`,
  write_doc: (args) => `document length: ${args?.text?.length ?? 0}`,
};

/** A tool renderer's text. Counts its changes, which shows whether the renderer was live. */
let last;
export function toolLabel(name, args) {
  const label = labels[name](args);
  if (label !== last) globalThis.toolUpdates = (globalThis.toolUpdates ?? 0) + 1;
  last = label;
  return label;
}

/** The least an AG-UI client can do, for pages whose library has none. */
export async function readEvents(text, onEvent) {
  const body = JSON.stringify({
    threadId: 't',
    runId: 'r',
    messages: [{ id: 'u', role: 'user', content: text }],
  });
  const reader = (await fetch(url, { method: 'POST', body })).body.getReader();
  const decoder = new TextDecoder();
  let rest = '';
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const frames = (rest + decoder.decode(chunk.value, { stream: true })).split('\n\n');
    rest = frames.pop();
    for (const frame of frames) onEvent(JSON.parse(frame.slice('data: '.length)));
  }
}
