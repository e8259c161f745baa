// The page that a story runs in. It is a frame of its own, so that widths, fixed layouts and page CSS are real.
import 'copilot-chat-element';
import type { CopilotChat } from 'copilot-chat-element';
import { Recorder, Replay } from 'copilot-chat-element/testing';

type SetUp = (...chats: CopilotChat[]) => void;

/** Replaces the page's content with a fresh copy of a story, and returns its chats. */
export type Mount = () => CopilotChat[];

const scripts = import.meta.glob<SetUp>(['./stories/*/*.ts', '!**/*.story.ts'], { import: 'default' });
const pages = import.meta.glob<string>('./stories/*/*.html', { import: 'default', query: '?raw' });

const main = document.querySelector('main')!;

function addBareChat(): CopilotChat {
  return main.appendChild(document.createElement('copilot-chat'));
}

/** @param name The story's folder and id, such as `cards/wildcard`. */
async function loadStory(name: string): Promise<Mount> {
  const path = `./stories/${name}`;
  const [setUp, markup] = await Promise.all([scripts[`${path}.ts`]?.(), pages[`${path}.html`]?.()]);
  if (!setUp) {
    throw new Error(`${name}.story.ts needs a file ${name}.ts, whose default export sets up the chat.`);
  }
  return () => {
    main.innerHTML = markup ?? '<copilot-chat></copilot-chat>';
    const chats = [...main.querySelectorAll('copilot-chat')];
    setUp(...chats);
    return chats;
  };
}

// The gallery uses this frame's `Recorder` and `Replay`, because they must share their classes with the chat.
const preview = { loadStory, addBareChat, Recorder, Replay };

export type PreviewWindow = Window & typeof preview;
Object.assign(window, preview);
