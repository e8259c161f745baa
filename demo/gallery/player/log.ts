import type { RunAgentInput } from '@ag-ui/core';
import type { CopilotChat } from 'copilot-chat-element';
import { wrapAgent, type Agent } from './agent.js';

export interface LogEntry {
  /** `wire` is an AG-UI event, and `element` one of the chat's own. */
  kind: 'wire' | 'element' | 'request' | 'warning' | 'error';
  title: string;
  summary: string;
  data: unknown;
}

const ELEMENT_EVENTS = ['submit', 'status', 'toggle', 'thread', 'state', 'feedback'] as const;
/** An event is summarised by the first of these fields that it has. */
const SUMMARY_FIELDS = [
  'delta',
  'toolCallName',
  'content',
  'message',
  'activityType',
  'name',
  'outcome',
  'snapshot',
];

export function summarise(event: object): string {
  const field = SUMMARY_FIELDS.map((key) => (event as Record<string, unknown>)[key]).find(
    (value) => value != null,
  );
  return shorten(field);
}

export function shorten(value: unknown): string {
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  return text?.slice(0, 200) ?? '';
}

/** What passed between some chats and their agents. */
export class Log {
  readonly entries: LogEntry[] = [];
  readonly #onChange: () => void;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  watch(chat: CopilotChat): void {
    chat.addEventListener('copilot-event', ({ detail: { event } }) =>
      this.#add('wire', event.type, summarise(event), event),
    );
    for (const kind of ['warning', 'error'] as const) {
      chat.addEventListener(`copilot-${kind}`, ({ detail: { code, message } }) =>
        this.#add(kind, code, message, { code, message }),
      );
    }
    for (const name of ELEMENT_EVENTS) {
      chat.addEventListener(`copilot-${name}`, ({ type, detail }) =>
        this.#add('element', type, shorten(detail), detail),
      );
    }

    this.#watchRequests(chat);
  }

  addRequest(input: RunAgentInput): void {
    this.#add('request', 'Request', describeInput(input), input);
  }

  #watchRequests(chat: CopilotChat): void {
    if (chat.agent) {
      chat.agent = wrapAgent(chat.agent as Agent, (run) => (input, options) => {
        this.addRequest(input);
        return run(input, options);
      });
    }
    const send = chat.fetch ?? fetch;
    // Headers stay out of the log, because they may hold a key.
    chat.fetch = (url, init) => {
      const body: unknown = typeof init?.body === 'string' ? JSON.parse(init.body) : undefined;
      this.#add('request', init?.method ?? 'GET', String(url), body ?? String(url));
      return send(url, init);
    };
  }

  #add(kind: LogEntry['kind'], title: string, summary: string, data: unknown): void {
    this.entries.push({ kind, title, summary, data });
    this.#onChange();
  }
}

function describeInput({ messages, tools }: RunAgentInput): string {
  const count = (items: unknown[], noun: string): string =>
    `${items.length} ${noun}${items.length === 1 ? '' : 's'}`;
  return `${count(messages, 'message')}, ${count(tools, 'tool')}`;
}
