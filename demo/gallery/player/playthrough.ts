import type { CopilotChat } from 'copilot-chat-element';
import type { Log } from './log.js';

/** One step of the timeline: an act of the person, or an event from the agent. */
export interface Moment {
  kind: 'act' | 'event';
  title: string;
  summary: string;
  /** The player stops before this act, so that the viewer can do it. */
  viewersTurn?: boolean;
}

/** One pass through a story or a recording, on fresh chats. It only moves forwards. */
export interface Playthrough {
  readonly chats: CopilotChat[];
  readonly log: Log;
  /** What has been played so far. */
  readonly moments: readonly Moment[];
  /** What `advance` would play. */
  readonly next: Moment | undefined;
  /** Whether the viewer has answered or sent something in place of the person in the story. */
  readonly viewerTookOver: boolean;
  readonly ended: boolean;

  /** Puts the chats on the page. */
  start(): Promise<void>;
  /** Plays the next moment. Resolves when the one after it is ready, or there is none. */
  advance(): Promise<void>;
  /** Stops waiting for anything, so that a pending `advance` resolves. */
  end(): void;
}

export type CreatePlaythrough = (onChange: () => void) => Playthrough;
