import type { Story, StoryFile } from './story.js';

/** The folders under `stories/`, in the order of the navigation. A group without stories is not shown. */
const GROUP_TITLES: Record<string, string> = {
  start: 'Start here',
  cards: 'Tool cards',
  tools: 'Browser tools',
  approvals: 'Approvals',
  'agent-work': 'The agent’s work',
  messages: 'Messages',
  composer: 'Composer',
  threads: 'Threads',
  'generative-ui': 'Generative UI',
  backends: 'Backends',
  failures: 'Failures',
  appearance: 'Appearance',
  frameworks: 'Frameworks',
};

export interface Group {
  title: string;
  stories: Story[];
}

const files = import.meta.glob<StoryFile>('./stories/*/*.story.ts', { import: 'default', eager: true });

export const stories: Story[] = Object.entries(files).map(toStory).sort(byOrder);

// A folder that has no title above is listed last, under its own name.
const folders = new Set([...Object.keys(GROUP_TITLES), ...stories.map((story) => story.folder)]);

/** The gallery opens on the first story of the first group. */
export const groups: Group[] = [...folders].map(toGroup).filter((group) => group.stories.length > 0);

function toStory([path, file]: [string, StoryFile]): Story {
  const [folder, name] = path.split('/').slice(-2) as [string, string];
  return { ...file, folder, id: name.replace('.story.ts', '') };
}

function byOrder(a: Story, b: Story): number {
  const last = Number.MAX_SAFE_INTEGER;
  return (a.order ?? last) - (b.order ?? last) || a.title.localeCompare(b.title, 'en');
}

function toGroup(folder: string): Group {
  return {
    title: GROUP_TITLES[folder] ?? folder,
    stories: stories.filter((story) => story.folder === folder),
  };
}
