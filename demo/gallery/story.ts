// What a `NAME.story.ts` file exports. Its folder is its group, and NAME is its link.
import type { Act } from './player/acts.js';

interface Description {
  title: string;
  /** One or two sentences, shown under the title. */
  about: string;
  /** Its place in its group, lowest first. Stories without one come last, sorted by title. */
  order?: number;
}

/** The usual story: `NAME.ts` sets up a chat with a scripted agent, and the gallery plays the person. */
export interface ScriptedStory extends Description {
  /** What the person does, in order. */
  acts: Act[];
  /** Texts that the page shows at the end, which the tests check. `sandbox:` marks text in generated UI. */
  endsWith: string[];
  /** Whether the story causes errors or warnings on purpose. The tests fail any other story that does. */
  logsProblems?: boolean;
}

/** An app with a folder of its own under `demo/`, which runs inside the gallery. */
export interface AppStory extends Description {
  page: string;
}

/** An app with a folder of its own under `demo/`. The gallery shows its source, and how to start it. */
export interface ExampleStory extends Description {
  command: string;
}

/** A bare chat, behind a form in which the viewer gives their own agent or recording. */
export interface FormStory extends Description {
  asksFor: 'agent' | 'recording';
}

export type StoryFile = ScriptedStory | AppStory | ExampleStory | FormStory;

export type Story = StoryFile & { id: string; folder: string };
