import type { ScriptedStory } from '../../story.js';

export default {
  title: 'MCP App',
  about:
    'An MCP server’s own interface, which calls that server’s tools, goes to full screen and offers a download.',
  order: 30,
  acts: [{ send: 'When is the next tram?' }],
  endsWith: ['sandbox:Tram 28 in 6 min'],
} satisfies ScriptedStory;
