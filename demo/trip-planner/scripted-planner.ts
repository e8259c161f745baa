// Replaces the model when there is no key. Like a model, it chooses its reply from the request alone.
import type { RunAgentInput } from '@ag-ui/core';
import { ScriptedAgent, type Reply } from 'copilot-chat-element/testing';
import { findFlights } from './flights.js';
import { guideSearch, readGuide } from './guide.js';

const day = (day: string, theme: string, ...stops: string[]) => ({
  day,
  theme,
  stops: stops.map((what, index) => ({ time: ['10:30', '14:00', '19:30'][index], what })),
});

const WEEKENDS = {
  Lisbon: [
    day('Friday', 'Old town', 'Tram 28 up to Graça', 'São Jorge Castle', 'Fado in Alfama'),
    day('Saturday', 'By the river', 'Custard tarts in Belém', 'Jerónimos Monastery', 'Dinner at LX Factory'),
    day('Sunday', 'Day trip', 'Train to Sintra', 'Pena Palace', 'Sunset over the Tagus'),
  ],
  Copenhagen: [
    day('Friday', 'Harbour', 'Boat tour from Nyhavn', 'Christianshavn canals', 'Street food at Reffen'),
    day('Saturday', 'By bike', 'Pastries in Nørrebro', 'Rosenborg Castle', 'Tivoli after dark'),
    day('Sunday', 'Up the coast', 'Train to Humlebæk', 'Louisiana Museum', 'Dinner in Vesterbro'),
  ],
};

function reply({ messages, context }: RunAgentInput): Reply {
  const turn = messages.slice(messages.findLastIndex(({ role }) => role === 'user'));
  const asked = JSON.stringify(turn[0]?.content).toLowerCase();
  const weekend = Object.entries(WEEKENDS).find(([city]) => asked.includes(city.toLowerCase()));
  if (!weekend) return 'My script knows only two trips. Ask for a weekend in **Lisbon** or **Copenhagen**.';

  const [city, days] = weekend;
  const search = { from: 'London', to: city, day: 'Friday' };
  const flights = findFlights(search);
  const { flight, departs, price } = flights[0]!;
  const route = `London to ${city}`;
  const calls = turn.flatMap((message) => (message.role === 'assistant' && message.toolCalls) || []);
  const lastTool = calls.at(-1)?.function.name;

  if (lastTool === 'bookFlight') {
    return turn.findLast(({ role }) => role === 'tool')?.content === 'Booked'
      ? `You are on **${flight}** at ${departs} on Friday. Enjoy ${city}!`
      : 'Nothing is booked. The itinerary stays on the page while you think it over.';
  }
  if (lastTool === 'planDays') {
    // The page's context lists its tickets, which may have been bought in another branch.
    if (context.some(({ value }) => String(value).includes(route))) {
      return `Your days are on the page, and you already have a seat on **${flight}**.`;
    }
    return [
      'Your days are on the page. Shall I book the flight?',
      { tool: 'bookFlight', args: { flight, route, departs: `Friday ${departs}`, price } },
    ];
  }
  return [
    `${city} is a fine choice. Let me look a few things up.`,
    ...guideSearch.shape.topic.options.flatMap((topic) => [
      { tool: 'readGuide', args: { city, topic } },
      { wait: 300 },
      { result: readGuide({ city, topic }) },
    ]),
    { tool: 'searchFlights', args: search },
    { wait: 900 },
    { result: flights },
    'The early one is the cheapest, and leaves you all of Friday.',
    { tool: 'planDays', args: { city, days } },
  ];
}

export const scriptedPlanner = new ScriptedAgent(reply, { delay: 25 });
