import { ScriptedAgent, type Step } from 'copilot-chat-element/testing';

const OPTIONS = `### Two trains fit

| Leaves | Arrives | Price |
| --- | --- | ---: |
| 08:25 | 15:05 | €64 |
| 12:03 | 18:55 | €49 |

- The **08:25** crosses the plateau in daylight.
- Both have a dining car.`;

const OFFER: Step[] = [
  { reasoning: 'They will want the view, so daylight matters.' },
  { tool: 'searchTrains', args: { from: 'Oslo', to: 'Bergen' }, result: { found: 2 } },
  { tool: 'checkSeats', args: { train: '08:25' }, result: { free: 14 } },
  OPTIONS,
  { tool: 'bookTrain', args: { leaves: '08:25', seats: 2 } },
];

/** Offers a train for any message, and then says what came of the booking. */
export const agent = new ScriptedAgent(
  ({ messages }) => {
    const last = messages.at(-1);
    if (last?.role !== 'tool') return OFFER;
    return last.error ? 'I have not booked anything.' : 'You are booked. Have a good trip!';
  },
  { delay: 25 },
);
