import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent, type Step } from 'copilot-chat-element/testing';

const CITIES = ['Leipzig', 'Poznań', 'Brno', 'Venlo'];

const SUBAGENTS = [
  {
    name: 'Rent and land',
    topic: 'warehouse rent',
    site: 'estates.example',
    finding: 'Poznań is the cheapest, at €4.10 a square metre.',
  },
  {
    name: 'Transport',
    topic: 'freight times',
    site: 'freight.example',
    finding: 'Leipzig reaches 71% of your customers overnight.',
  },
  {
    name: 'Hiring',
    topic: 'logistics wages',
    site: 'labour.example',
    finding: 'Leipzig fills a job soonest. Brno has no figures.',
  },
];

const ANSWER = `**Leipzig** is the best fit. It costs more than Poznań, but reaches far more of your customers overnight.

| City | Rent per m² | Overnight |
| --- | --: | --: |
| Leipzig | €5.20 | 71% |
| Poznań | €4.10 | 48% |
| Brno | €5.60 | 39% |
| Venlo | €6.30 | 57% |`;

export default function setUp(chat: CopilotChat): void {
  // A title is all that a server's tool needs to read well.
  const titles = {
    queryOrders: 'Query orders',
    search: 'Search',
    readPage: 'Read',
    takeNote: 'Take a note',
  };
  for (const [name, title] of Object.entries(titles)) {
    chat.registerRenderTool({ name, title });
  }
  chat.registerFrontendTool({
    name: 'shareReport',
    description: 'Shares a report.',
    title: 'Share the report',
    needsApproval: () =>
      'Everyone in Operations will be able to read it.',
    handler: () => 'Shared',
  });

  chat.agent = new ScriptedAgent([
    research,
    ({ messages }) =>
      messages.at(-1)?.content === 'Shared'
        ? 'The team has the report.'
        : 'The report stays with you.',
  ]);
}

function* research(): Generator<Step> {
  yield 'I will start with where your orders go.';
  for (const by of ['region', 'weight', 'delivery time']) {
    yield { tool: 'queryOrders', args: { by }, result: { rows: 48 } };
  }
  yield 'Four cities are worth a closer look.';
  for (const { name } of SUBAGENTS) {
    yield { type: 'SUBAGENT_STARTED', subagentRunId: name, name };
  }
  for (const city of CITIES) {
    const page = (site: string) => `${site}/${city.toLowerCase()}`;
    yield* together('search', ({ topic, site }) => [
      { query: `${topic} ${city}` },
      page(site),
    ]);
    yield* together('readPage', ({ site }) => [
      { url: page(site) },
      page(site) === 'labour.example/brno'
        ? 'Error: The page is not available.'
        : `Figures for ${city}`,
    ]);
    yield* together('takeNote', ({ topic }) => [
      { about: `${topic} ${city}` },
      'Noted',
    ]);
  }
  for (const { name: subagentRunId, finding } of SUBAGENTS) {
    yield {
      type: 'TEXT_MESSAGE_CHUNK',
      subagentRunId,
      messageId: crypto.randomUUID(),
      delta: finding,
    };
    yield { type: 'SUBAGENT_FINISHED', subagentRunId };
  }
  yield ANSWER;
  yield {
    tool: 'shareReport',
    args: { report: 'Next warehouse', team: 'Operations' },
  };
}

type Subagent = (typeof SUBAGENTS)[number];

/** Has every sub-agent call a tool at the same time. */
function* together(
  toolCallName: string,
  callOf: (subagent: Subagent) => [args: object, result: string],
): Generator<Step> {
  const results: Step[] = [];
  for (const subagent of SUBAGENTS) {
    const [args, result] = callOf(subagent);
    const toolCallId = crypto.randomUUID();
    const ids = { subagentRunId: subagent.name, toolCallId };
    yield { type: 'TOOL_CALL_START', ...ids, toolCallName };
    yield {
      type: 'TOOL_CALL_ARGS',
      ...ids,
      delta: JSON.stringify(args),
    };
    yield { type: 'TOOL_CALL_END', ...ids };
    results.push({
      type: 'TOOL_CALL_RESULT',
      ...ids,
      messageId: `${toolCallId}-result`,
      content: result,
    });
  }
  yield* results;
}
