import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent, type Replay } from 'copilot-chat-element/testing';
import { Log, shorten, summarise } from './log.js';
import type { Moment, Playthrough } from './playthrough.js';

type Entry = NonNullable<Replay['next']>;

const ENDED = 'The recording ends here. To talk freely, connect a real agent under **Your agent**.';

/** Plays a recording, with one moment for each step of its `Replay`. */
export class RecordingPlaythrough implements Playthrough {
  chats: CopilotChat[] = [];
  readonly log: Log;
  readonly moments: Moment[] = [];
  readonly viewerTookOver = false;
  ended = false;

  readonly #mountChat: () => CopilotChat;
  readonly #createReplay: (chat: CopilotChat) => Replay;
  #replay?: Replay;
  #stopWaiting?: () => void;

  constructor(
    mountChat: () => CopilotChat,
    createReplay: (chat: CopilotChat) => Replay,
    onChange: () => void,
  ) {
    this.#mountChat = mountChat;
    this.#createReplay = createReplay;
    this.log = new Log(onChange);
  }

  async start(): Promise<void> {
    const chat = this.#mountChat();
    this.chats = [chat];
    this.log.watch(chat);
    chat.agent = new ScriptedAgent(() => ENDED);
    await chat.updateComplete;
    this.#replay = this.#createReplay(chat);
    this.#logRequests(chat);
  }

  get next(): Moment | undefined {
    const entry = this.#replay?.next;
    return entry && toMoment(entry);
  }

  advance(): Promise<void> {
    const moment = this.next;
    if (!moment) return Promise.resolve();
    this.moments.push(moment);
    return new Promise((resolve, reject) => {
      this.#stopWaiting = resolve;
      this.#replay!.step().then(resolve, reject);
    });
  }

  end(): void {
    this.ended = true;
    this.#stopWaiting?.();
  }

  /** A replay's requests reach neither the agent nor `fetch`, which are what the log watches. */
  #logRequests(chat: CopilotChat): void {
    chat.conversation.intercept({
      wrapTransport: (transport) => ({
        ...transport,
        run: (input, options) => {
          this.log.addRequest(input);
          return transport.run(input, options);
        },
      }),
    });
  }
}

function toMoment(entry: Entry): Moment {
  switch (entry.type) {
    case 'act':
      return { kind: 'act', title: `${entry.name}()`, summary: shorten(entry.args[0]) };
    case 'progress':
      return { kind: 'act', title: 'progress()', summary: shorten(entry.value) };
    case 'result':
      return { kind: 'act', title: `${entry.tool}()`, summary: shorten(entry.error ?? entry.result) };
    case 'event': {
      const event = Object(entry.event) as { type?: unknown };
      return { kind: 'event', title: String(event.type ?? 'Not an event'), summary: summarise(event) };
    }
    case 'rejoin':
      return { kind: 'act', title: 'Rejoin the run', summary: '' };
    case 'end':
      return { kind: 'act', title: 'The request fails', summary: entry.failure?.message ?? '' };
    default:
      return { kind: 'act', title: 'Start a run', summary: '' };
  }
}
