import type { Act } from './player/acts.js';

export interface Story {
  /** Its link, and the name of its files under `stories/`. */
  id: string;
  title: string;
  about: string;
  /** What the person in the story does, in order. */
  acts?: Act[];
  /** For an app with a folder of its own under `demo/`: the page to show, or else the command that starts it. */
  app?: { page: string } | { command: string };
}

const story = (id: string, title: string, about: string, ...acts: Act[]): Story => ({
  id,
  title,
  about,
  acts,
});

const example = (id: string, title: string): Story => ({
  id,
  title,
  about: `A small ${title} app with a server tool’s card, a browser tool and an approval, written as its own components.`,
  app: { command: `npm run start:${id}` },
});

/** The sidebar: stories by group. The gallery opens on the first. */
export const catalog: Record<string, Story[]> = {
  'Start here': [
    {
      id: 'trip-planner',
      title: 'Trip planner',
      about:
        'A whole app: a server tool’s card fills in, a browser tool changes the page, and you approve the booking.',
      app: { page: 'demo/trip-planner/index.html' },
    },
    {
      id: 'your-agent',
      title: 'Your agent',
      about: 'Point the chat at your own endpoint, and watch what it sends.',
    },
    {
      id: 'your-recording',
      title: 'Your recording',
      about: 'Step through a stream that you saved, event by event.',
    },
  ],
  'Tool cards': [
    story(
      'template-card',
      'Lit template',
      'A card is a function of the call. Scrub to hold it in progress, executing or complete.',
      { send: 'How is the weather in the Azores?' },
    ),
    story(
      'element-card',
      'Custom element',
      'An element gets the call as its toolCall property, and keeps its state while arguments stream.',
      { send: 'Plan me a day in Kyoto' },
    ),
    story(
      'markup-card',
      'Registered in markup',
      'A child tag ties a tool to an element, with no call to the registry.',
      { send: 'Is my flight on time?' },
    ),
    story('node-card', 'Node or string', 'A renderer needs no library: return a DOM node, or plain text.', {
      send: 'What is left of my budget, in yen?',
    }),
    story(
      'component',
      'Component as a tool',
      'The agent is offered a component, and calls it to show something.',
      { send: 'Where does the money go?' },
    ),
    story(
      'activity',
      'Activity',
      'Progress that the agent patches in place, and that is never sent back to it.',
      { send: 'Research a trip to Sri Lanka' },
    ),
    story(
      'built-in-card',
      'Built-in card',
      'With nothing registered, a call still shows its name, arguments and result.',
      { send: 'Trains to Porto on the 12th?' },
    ),
    story('wildcard', 'Wildcard', 'One renderer for every tool that has none of its own.', {
      send: 'Find me a hotel in Porto',
    }),
    story(
      'agent-scoped',
      'Scoped to an agent',
      'Two chats under one provider draw the same tool name in their own ways.',
      { send: 'To Oslo on Friday' },
      { send: 'Two nights in Oslo', chat: 1 },
    ),
  ],
  'Tools and people': [
    story(
      'browser-tool',
      'Browser tool',
      'The agent reads context from the page, and calls a function that changes it.',
      { send: 'Save the two best sights near Sintra' },
    ),
    story(
      'controller',
      'Tools from a Lit element',
      'An element anywhere under a provider offers its own tools while it is connected.',
      { send: 'Only cheap hotels, please' },
    ),
    story(
      'approval',
      'Approval',
      'The conversation waits for a person, and their answer is the tool’s result.',
      { send: 'Book the hotel by the river' },
      { click: 'Approve' },
    ),
    story(
      'parallel-approvals',
      'Several approvals',
      'Open questions can be answered in any order. One request carries all the answers.',
      { send: 'What can I add to my flight?' },
      { click: 'Add', quiet: true },
      { click: 'Skip' },
    ),
    story(
      'form',
      'Form',
      'An ordinary form, whose data becomes the result.',
      { send: 'Get us a table tonight' },
      { fill: 'Name', value: 'Ada' },
      { click: 'Reserve' },
    ),
    story(
      'interrupt',
      'Interrupt',
      'The server pauses its own run, and the chat builds a form from the response schema.',
      { send: 'Send me the tickets' },
      { fill: 'Email', value: 'ada@example.com' },
      { click: 'Submit' },
    ),
    story(
      'interrupt-renderer',
      'Interrupt renderer',
      'Your own card for one reason of interrupt.',
      { send: 'Check me in' },
      { click: 'Window' },
    ),
  ],
  Conversation: [
    story(
      'markdown',
      'Markdown',
      'Tables, task lists and code, streamed without flashes of half-written syntax.',
      { send: 'Plan three days in Lisbon' },
    ),
    story('reasoning', 'Reasoning', 'The model’s reasoning is shown folded, and sent back as it came.', {
      send: 'Can I make the 15:09 train?',
    }),
    story('state', 'Shared state', 'The agent patches the state, and the page both reads and writes it.', {
      send: 'What should I pack for Bergen?',
    }),
    story(
      'suggestions',
      'Suggestions and feedback',
      'Prompts to start from, and actions on each reply.',
      { click: 'Somewhere warm in March' },
      { click: 'Regenerate' },
    ),
    story(
      'attachments',
      'Attachments',
      'Files go up as AG-UI content parts, by button, paste or drop.',
      { attach: 'booking.txt' },
      { fill: 'Message', value: 'Is this booking right?' },
      { click: 'Send' },
    ),
    story(
      'threads',
      'Threads',
      'A list of this browser’s conversations, titled by their first message.',
      { send: 'Ideas for Lisbon' },
      { click: 'New conversation', quiet: true },
      { send: 'Packing for Bergen' },
      { click: 'Conversations', quiet: true },
    ),
    story(
      'persistence',
      'Persistence',
      'The thread is kept in IndexedDB, so an open question is still open after a reload.',
      { send: 'Any window seats?' },
      { reload: true },
      { click: 'Hold it' },
    ),
    story('long-thread', '2,000 messages', 'A reply costs the same on a long thread as on a short one.', {
      send: 'How long is this thread?',
    }),
  ],
  'When things go wrong': [
    story(
      'failed-tool',
      'Failed tool',
      'Invalid arguments, then a handler that throws. Each time the model is told why.',
      { send: 'Reserve four bicycles' },
    ),
    story(
      'cancelled',
      'Cancelled',
      'Stop cancels what is open, and the next message carries a valid history.',
      { send: 'Find the cheapest flight to anywhere' },
      { click: 'Stop', after: 'TOOL_CALL_END', quiet: true },
      { send: 'Just Lisbon, then' },
    ),
    story(
      'failed-run',
      'Failed run',
      'A server error, then a dropped connection. Nothing is lost, and nothing is sent again unasked.',
      { send: 'When is the night train to Venice?' },
      { click: 'Retry' },
      { click: 'Retry' },
    ),
    story(
      'repaired-stream',
      'Repaired stream',
      'A stream that breaks the protocol in several ways is still shown. The log names each repair.',
      { send: 'How often is the ferry?' },
      { send: 'Until when?' },
    ),
  ],
  'Generative UI': [
    story(
      'a2ui',
      'A2UI',
      'The agent composes a form from a catalog of components, and gets its action back.',
      { send: 'I need a car from the airport' },
      { fill: 'Name on the sign', value: 'Ada' },
      { click: 'Book the car' },
    ),
    story(
      'open-generative-ui',
      'Open Generative UI',
      'The model writes HTML, CSS and script, which run in a sandbox.',
      { send: 'Help us split the bill' },
    ),
    story(
      'mcp-app',
      'MCP App',
      'An MCP server’s own interface, which calls that server’s tools through the chat.',
      { send: 'When is the next tram?' },
    ),
  ],
  Looks: [
    story('popup', 'Popup', 'A launcher in the corner of the page.', { send: 'Can I cancel this booking?' }),
    story('sidebar', 'Sidebar', 'A panel along the edge of the page.', { send: 'When can I check in?' }),
    story('theme', 'Theme', 'A few tokens, parts and slots make the chat the page’s own.', {
      send: 'Which wine with sardines?',
    }),
    story(
      'right-to-left',
      'Labels and right to left',
      'Every string can be replaced, and the layout follows the direction.',
      { send: 'ماذا أزور في مراكش؟' },
    ),
  ],
  Frameworks: [example('react', 'React'), example('vue', 'Vue'), example('angular', 'Angular')],
};
