// What the app registers with the chat: cards for the server's tools, a tool of its own, and one that needs approval.
import { html } from 'lit';
import * as z from 'zod';
import { flight, flightSearch, type Flight } from './flights.js';
import { guideSearch } from './guide.js';
import { booking, isBooked, plan, trip, updateTrip } from './trip.js';

export function registerTools(chat: HTMLElementTagNameMap['copilot-chat']): void {
  chat.addContext({ description: 'The trip that the page shows', value: () => trip });

  // The built-in card draws these calls, and folds them into one line.
  chat.registerRenderTool({
    name: 'readGuide',
    parameters: guideSearch,
    title: ({ topic = '' }) => `Check ${topic}`,
  });

  chat.registerRenderTool({
    name: 'searchFlights',
    parameters: flightSearch,
    title: 'Search flights',
    resultSchema: z.array(flight),
    render: ({ parameters: { from, to, day }, data }) => html`
      <div class="card">
        <p><strong>${from ?? '…'} → ${to ?? '…'}</strong> <span class="muted">${day}</span></p>
        <ul class="flights" aria-busy=${!data}>
          ${data ? data.map(flightRow) : [1, 2, 3].map(() => html`<li class="pending"></li>`)}
        </ul>
      </div>
    `,
  });

  chat.registerFrontendTool({
    name: 'planDays',
    description: 'Put an itinerary on the page, in place of the one that is there.',
    parameters: plan,
    title: 'Plan the days',
    handler: (plan) => {
      updateTrip({ plan });
      return 'The itinerary is on the page.';
    },
    render: ({ status, parameters: { city, days = [] } }) => html`
      <div class="card">
        <p>
          <strong>${status === 'complete' ? 'Itinerary added' : 'Planning'}</strong>
          <span class="muted">${city}</span>
        </p>
        <p class="muted">${days.map((day) => day?.theme).join(' · ')}</p>
      </div>
    `,
  });

  chat.registerFrontendTool({
    name: 'bookFlight',
    description: 'Book a flight. The traveller is asked to approve it first.',
    parameters: booking,
    title: ({ flight = '' }) => `Book ${flight}`,
    needsApproval: ({ price }) => `€${price} will be charged to your card.`,
    async handler(ticket, { progress, signal }) {
      if (isBooked(ticket)) throw new Error('This flight is booked already.');
      for (const step of ['Holding a seat', 'Paying', 'Issuing the ticket']) {
        progress(step);
        await new Promise((resolve) => setTimeout(resolve, 500));
        signal.throwIfAborted();
      }
      updateTrip({ bookings: [...trip.bookings, ticket] });
      return 'Booked';
    },
  });

  // The itinerary follows the branch that is shown. A ticket stays, because switching branches does not refund it.
  chat.addEventListener('copilot-messages', () => {
    const parts = chat.turns.flatMap((turn) => turn.parts).filter((part) => part.type === 'toolCall');
    const planned = parts.findLast((call) => call.name === 'planDays' && call.result && !call.error);
    updateTrip({ plan: plan.safeParse(planned?.args).data });
  });
}

const flightRow = ({ airline, flight, departs, arrives, price }: Flight) => html`
  <li>
    <span>${departs}–${arrives}</span>
    <span class="muted">${airline} ${flight}</span>
    <strong>€${price}</strong>
  </li>
`;
