import type { CopilotChat } from 'copilot-chat-element';
import { readRecording, ScriptedAgent, type Reply } from 'copilot-chat-element/testing';
import type { Act } from '../player/acts.js';
import { Log } from '../player/log.js';
import { Player } from '../player/player.js';
import { StoryPlaythrough } from '../player/story-playthrough.js';
import type { Mount } from '../preview.js';
import { Overrides, type Control, type ControlValue } from './controls.js';

/** What the preview shows: a story under a player, or a live chat that is only watched. */
export class PreviewController {
  player?: Player;

  readonly #overrides = new Overrides();
  readonly #onChange: () => void;
  #live?: { chats: CopilotChat[]; log: Log };

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  get #current(): { chats: CopilotChat[]; log: Log } | undefined {
    return this.player?.playthrough ?? this.#live;
  }

  get chat(): CopilotChat | undefined {
    return this.#current?.chats[0];
  }

  get log(): Log['entries'] {
    return this.#current?.log.entries ?? [];
  }

  setControl(control: Control, value: ControlValue): void {
    this.#overrides.set(control, value);
    this.#overrides.applyTo(this.#current?.chats ?? []);
    this.#onChange();
  }

  playStory(mount: Mount, acts: readonly Act[], at?: number): void {
    this.close();
    const mountWithOverrides: Mount = () => {
      const chats = mount();
      this.#overrides.applyTo(chats);
      return chats;
    };
    this.player = new Player(
      (onChange) => new StoryPlaythrough(mountWithOverrides, acts, onChange),
      this.#onChange,
    );
    void this.player.open(at);
  }

  /** Plays recorded runs, one after another, on a bare chat. */
  playRecording(mount: Mount, runs: readonly Reply[]): void {
    const mountWithAgent: Mount = () => {
      const [chat] = mount() as [CopilotChat];
      chat.agent = new ScriptedAgent(runs);
      chat.setAttribute('a2ui', '');
      return [chat];
    };
    this.playStory(
      mountWithAgent,
      runs.map(() => ({ run: true })),
    );
  }

  watch(chat: CopilotChat): void {
    this.close();
    this.#live = { chats: [chat], log: new Log(this.#onChange) };
    this.#live.log.watch(chat);
    this.#overrides.applyTo([chat]);
    this.#onChange();
  }

  /** The runs that a watched chat has received, with the messages that led to them. */
  get received(): Reply[] {
    let input: unknown;
    const frames = this.log.flatMap(({ kind, title, data }) => {
      // A single-route runtime gets its input in an envelope.
      if (kind === 'request') input = (data as { body?: unknown }).body ?? data;
      const event = title === 'RUN_STARTED' ? { input, ...(data as object) } : data;
      return kind === 'wire' ? `data: ${JSON.stringify(event)}\n\n` : [];
    });
    return readRecording(frames.join(''));
  }

  close(): void {
    this.player?.close();
    this.player = undefined;
    this.#live = undefined;
    this.#onChange();
  }
}
