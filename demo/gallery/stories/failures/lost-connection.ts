import type { CopilotChat } from 'copilot-chat-element';

const REPLY = [
  'The night train leaves ',
  'Vienna at 21:39, ',
  'and reaches Venice in time for breakfast.',
];

/** All the events of a run, as a server that keeps them would have. */
const eventsOf = (runId: string) => [
  { type: 'RUN_STARTED', runId },
  ...REPLY.map((delta) => ({
    type: 'TEXT_MESSAGE_CHUNK',
    messageId: `reply-${runId}`,
    delta,
  })),
  { type: 'RUN_FINISHED', runId },
];

export default function setUp(chat: CopilotChat): void {
  chat.agent = {
    async *run({ runId }) {
      yield* eventsOf(runId).slice(0, 3);
      throw new Error('The socket closed.');
    },
    // It streams the run from its start. Nothing is shown twice.
    async *rejoin({ runId }) {
      yield* eventsOf(runId);
    },
  };
}
