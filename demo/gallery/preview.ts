// The page that a story runs in. It is a frame of its own, so that widths, fixed layouts and page CSS are real.
import 'copilot-chat-element';
import type { CopilotChat } from 'copilot-chat-element';

type SetUp = (...chats: CopilotChat[]) => void;

/** Replaces the page's content with a fresh copy of a story, and returns its chats. */
export type Mount = () => CopilotChat[];

const scripts = import.meta.glob<SetUp>(['./stories/*/*.ts', '!**/*.story.ts'], { import: 'default' });
const pages = import.meta.glob<string>('./stories/*/*.html', { import: 'default', query: '?raw' });

function show(markup = '<copilot-chat></copilot-chat>'): CopilotChat[] {
  document.querySelector('main')!.innerHTML = markup;
  return [...document.querySelectorAll('copilot-chat')];
}

/** @param name The story's folder and id, such as `cards/wildcard`. */
async function loadStory(name: string): Promise<Mount> {
  const path = `./stories/${name}`;
  const [setUp, markup] = await Promise.all([scripts[`${path}.ts`]?.(), pages[`${path}.html`]?.()]);
  if (!setUp) {
    throw new Error(`${name}.story.ts needs a file ${name}.ts, whose default export sets up the chat.`);
  }
  return () => {
    const chats = show(markup);
    setUp(...chats);
    return chats;
  };
}

const preview = { loadStory, mountBareChat: () => show() };

export type PreviewWindow = Window & typeof preview;
Object.assign(window, preview);
