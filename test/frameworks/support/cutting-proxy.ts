// A proxy in front of a test's own server, which cuts the connection at a chosen event.
import { buffer } from 'node:stream/consumers';
import { listen } from '../../support/servers.js';

/** The events of a response, each with its blank line. */
async function* eventsOf(body: ReadableStream<Uint8Array>): AsyncGenerator<string> {
  let rest = '';
  for await (const piece of body.pipeThrough(new TextDecoderStream())) {
    const events = (rest + piece).split('\n\n');
    rest = events.pop()!;
    for (const event of events) yield `${event}\n\n`;
  }
}

export async function startCuttingProxy(origin: string) {
  const traffic = {
    /** The connection breaks in place of the event with this number, counted from 0 over all posted runs. */
    cutAt: -1,
    events: 0,
    runs: 0,
    rejoins: 0,
  };

  const server = await listen(async (request, response) => {
    const { method, url = '' } = request;
    const isRejoin = /\/(connect|stream)$/.test(url);
    const isRun = method === 'POST' && !isRejoin;
    if (isRejoin) traffic.rejoins++;
    if (isRun) traffic.runs++;

    const body = method === 'POST' ? await buffer(request) : undefined;
    const answer = await fetch(origin + url, {
      method,
      body,
      headers: { 'content-type': 'application/json' },
    });
    response.writeHead(answer.status, { 'content-type': answer.headers.get('content-type') ?? 'text/plain' });
    if (!isRun && !isRejoin) return void response.end(await answer.text());

    for await (const event of answer.body ? eventsOf(answer.body) : []) {
      // Leaving the loop closes the connection to the server too.
      if (isRun && traffic.events++ === traffic.cutAt) return void response.socket!.end();
      response.write(event);
    }
    response.end();
  });
  return { ...server, traffic };
}
