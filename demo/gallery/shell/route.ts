import { groups, stories } from '../catalog.js';
import type { Story } from '../story.js';

/** A link is `#/approval`, or `#/approval?at=12` for a story that is paused at one moment. */
export interface Route {
  id: string;
  /** It is `undefined` if no story has the id. */
  story?: Story;
  at?: number;
}

export function linkTo(story: Story, at?: number): string {
  return at === undefined ? `#/${story.id}` : `#/${story.id}?at=${at}`;
}

export function currentRoute(): Route {
  const [path, query] = location.hash.replace(/^#\/?/, '').split('?');
  const id = path || groups[0]!.stories[0]!.id;
  const at = new URLSearchParams(query).get('at') ?? '';
  return {
    id,
    story: stories.find((story) => story.id === id),
    at: /^\d+$/.test(at) ? Number(at) : undefined,
  };
}
