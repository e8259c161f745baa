// The page that a story runs in. It is a frame of its own, so that widths, fixed layouts and page CSS are real.
import 'copilot-chat-element';
import type { CopilotChat } from 'copilot-chat-element';

type SetUp = (...chats: CopilotChat[]) => void;

const scripts = import.meta.glob<SetUp>('./stories/*.ts', { import: 'default' });
const pages = import.meta.glob<string>('./stories/*.html', { import: 'default', query: '?raw' });

/** Loads a story, and gives a function that puts a fresh copy of it on the page. An unknown id gives a bare chat. */
async function loadStory(id: string): Promise<() => CopilotChat[]> {
  const [setUp, markup] = await Promise.all([
    scripts[`./stories/${id}.ts`]?.(),
    pages[`./stories/${id}.html`]?.(),
  ]);
  return () => {
    document.querySelector('main')!.innerHTML = markup ?? '<copilot-chat></copilot-chat>';
    const chats = [...document.querySelectorAll('copilot-chat')];
    setUp?.(...chats);
    return chats;
  };
}

export type StageWindow = Window & { loadStory: typeof loadStory };
Object.assign(window, { loadStory });
