import { catalog, type Story } from '../catalog.js';

export const stories = Object.values(catalog).flat();

/** A link is `#/approval`, or `#/approval?at=12` for a story held at one moment. */
export type Route = { story: Story; at?: number };

export function linkTo(story: Story, at?: number): string {
  return `#/${story.id}${at === undefined ? '' : `?at=${at}`}`;
}

export function currentRoute(): Route {
  const [, id, at] = /^#\/([\w-]+)(?:\?at=(\d+))?/.exec(location.hash) ?? [];
  const story = stories.find((candidate) => candidate.id === id) ?? stories[0]!;
  return { story, at: at === undefined ? undefined : Number(at) };
}
