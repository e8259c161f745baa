// A scripted model behind OpenAI's Chat Completions API. It records what it is asked.
import type { ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { listen } from '../../support/servers.js';

interface ModelMessage {
  role: string;
  content?: string | { type: string; text?: string }[] | null;
  tool_calls?: { id: string; function: { name: string; arguments: string } }[];
  tool_call_id?: string;
}

export interface ModelRequest {
  /** A line for each message, call and result, such as `user: hello` or `call: findOrder {"id":"A1"}`. */
  history: string[];
  instructions: string;
  tools: string[];
  messages: ModelMessage[];
  /** The framework closed the connection before the answer was complete. */
  aborted: boolean;
}

const isInstruction = ({ role }: ModelMessage) => role === 'system' || role === 'developer';

function textOf({ content }: ModelMessage): string {
  return Array.isArray(content)
    ? content.map((part) => part.text ?? `[${part.type}]`).join(' ')
    : (content ?? '');
}

function linesOf(message: ModelMessage): string[] {
  const text = textOf(message);
  const calls = (message.tool_calls ?? []).map(
    (call) => `call: ${call.function.name} ${call.function.arguments}`,
  );
  const role = message.role === 'tool' ? 'result' : message.role;
  return text || calls.length === 0 ? [`${role}: ${text}`, ...calls] : calls;
}

/** As real providers do, the model refuses a history in which calls and results do not pair up. */
function findUnpaired(messages: ModelMessage[]): string | undefined {
  const open = new Set<string>();
  for (const message of messages) {
    if (message.role === 'tool' && !open.delete(message.tool_call_id!)) return message.tool_call_id;
    if (message.role !== 'tool' && open.size > 0) break;
    for (const { id } of message.tool_calls ?? []) open.add(id);
  }
  return [...open][0];
}

/**
 * The user's last message is the script. `use findOrder A1, highlight A1` calls those tools, `story` starts an
 * answer that takes 20 seconds, `count` counts to 20 in half a second, and all else is echoed.
 * After tool results the model says `Done.`
 */
export async function startModel() {
  const requests: ModelRequest[] = [];
  let count = 0;

  async function answer(last: ModelMessage, response: ServerResponse) {
    count++;
    const id = `answer-${count}`;
    const send = (delta: object, finish_reason: string | null = null) => {
      const choices = [{ index: 0, delta, finish_reason }];
      const chunk = { id, object: 'chat.completion.chunk', created: 1, model: 'scripted', choices };
      response.write(`data: ${JSON.stringify(chunk)}\n\n`);
    };
    const prompt = last.role === 'user' ? textOf(last) : undefined;
    send({ role: 'assistant', content: '' });

    if (prompt?.startsWith('use ')) {
      for (const [index, call] of prompt.slice('use '.length).split(', ').entries()) {
        const [name, order] = call.split(' ');
        const start = {
          index,
          id: `call-${id}-${index}`,
          type: 'function',
          function: { name, arguments: '' },
        };
        send({ tool_calls: [start] });
        for (const piece of ['{"id":', `"${order}"}`])
          send({ tool_calls: [{ index, function: { arguments: piece } }] });
      }
      return send({}, 'tool_calls');
    }
    if (prompt === 'story') {
      for (let i = 0; i < 400 && !response.destroyed; i++) {
        send({ content: 'On and on. ' });
        await sleep(50);
      }
    } else if (prompt === 'count') {
      for (let i = 1; i <= 20; i++) {
        send({ content: `${i} ` });
        await sleep(25);
      }
    } else {
      for (const content of prompt ? ['You said ', prompt] : ['Done', '.']) send({ content });
    }
    send({}, 'stop');
  }

  const server = await listen(async (request, response) => {
    const { messages, tools = [] } = (await json(request)) as { messages: ModelMessage[]; tools?: any[] };
    const record: ModelRequest = {
      history: messages.filter((message) => !isInstruction(message)).flatMap(linesOf),
      instructions: messages.filter(isInstruction).map(textOf).join('\n'),
      tools: tools.map((tool) => tool.function.name),
      messages,
      aborted: false,
    };
    requests.push(record);
    response.on('close', () => {
      record.aborted = !response.writableEnded;
    });

    const unpaired = findUnpaired(messages);
    if (unpaired) {
      const error = { message: `The tool call ${unpaired} does not have exactly one result.` };
      response.writeHead(400, { 'content-type': 'application/json' }).end(JSON.stringify({ error }));
      return;
    }
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    await answer(messages.at(-1)!, response);
    response.end('data: [DONE]\n\n');
  });
  return { ...server, requests };
}
