import type { CopilotChat } from 'copilot-chat-element';
import type { Recorder } from 'copilot-chat-element/testing';
import type { Act } from '../player/acts.js';
import { Log } from '../player/log.js';
import { Player } from '../player/player.js';
import type { CreatePlaythrough } from '../player/playthrough.js';
import { RecordingPlaythrough } from '../player/recording-playthrough.js';
import { StoryPlaythrough } from '../player/story-playthrough.js';
import type { Mount, PreviewWindow } from '../preview.js';
import { Overrides, type Control, type ControlValue } from './controls.js';

/** What the preview shows: a story or a recording under a player, or a live chat that is only watched. */
export class PreviewController {
  player?: Player;
  /** Records the live chat, or the story's first chat. */
  recorder?: Recorder;

  readonly #overrides = new Overrides();
  readonly #onChange: () => void;
  #live?: { chats: [CopilotChat]; log: Log };
  #replayChat?: CopilotChat;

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

  playStory(frame: PreviewWindow, mount: Mount, acts: readonly Act[], at?: number): void {
    const mountAndRecord: Mount = () => {
      const chats = mount();
      this.#overrides.applyTo(chats);
      this.recorder = chats[0] && new frame.Recorder(chats[0]);
      return chats;
    };
    this.#play((onChange) => new StoryPlaythrough(mountAndRecord, acts, onChange), at);
  }

  /** Plays a recording on a bare chat. A live chat is only hidden meanwhile, so its run goes on. */
  playRecording(frame: PreviewWindow, recording: string | ArrayBuffer): void {
    const liveChat = this.#live?.chats[0];
    liveChat?.toggleAttribute('hidden', true);
    const mountChat = (): CopilotChat => {
      this.#replayChat?.remove();
      const chat = frame.addBareChat();
      this.#replayChat = chat;
      // A recording does not say which features were on. A2UI runs no code, so it can be on for any file.
      if (!liveChat) chat.setAttribute('a2ui', '');
      this.#overrides.applyTo([chat]);
      return chat;
    };
    const createReplay = (chat: CopilotChat) => new frame.Replay(chat, recording);
    this.#play((onChange) => new RecordingPlaythrough(mountChat, createReplay, onChange));
  }

  /** @param connect Points a chat at the viewer's agent. */
  connectToAgent(frame: PreviewWindow, connect: (chat: CopilotChat) => void): void {
    const chat = frame.addBareChat();
    connect(chat);
    this.recorder = new frame.Recorder(chat);
    this.watch(chat);
  }

  watch(chat: CopilotChat): void {
    this.#live = { chats: [chat], log: new Log(this.#onChange) };
    this.#live.log.watch(chat);
    this.#overrides.applyTo([chat]);
    this.#onChange();
  }

  returnToLiveChat(): void {
    this.#stopPlaying();
    this.#overrides.applyTo(this.#live?.chats ?? []);
    this.#live?.chats[0].removeAttribute('hidden');
    this.#onChange();
  }

  close(): void {
    this.#stopPlaying();
    this.#live?.chats[0].remove();
    this.#live = undefined;
    this.recorder = undefined;
    this.#onChange();
  }

  #play(createPlaythrough: CreatePlaythrough, at?: number): void {
    this.#stopPlaying();
    this.player = new Player(createPlaythrough, this.#onChange);
    void this.player.open(at);
  }

  #stopPlaying(): void {
    this.player?.close();
    this.player = undefined;
    this.#replayChat?.remove();
  }
}
