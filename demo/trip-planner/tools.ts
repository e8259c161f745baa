// What the app registers with the chat: a card for the server's tool, a tool of its own, and an approval.
import { html } from 'lit';
import { flightSearch, type Flight } from './flights.js';
import { booking, plan, trip, updateTrip } from './trip.js';

export function registerTools(chat: HTMLElementTagNameMap['copilot-chat']): void {
  chat.addContext({ description: 'The trip that the page shows', value: () => trip });

  chat.registerRenderTool({
    name: 'searchFlights',
    parameters: flightSearch,
    render: ({ parameters: { from, to, day }, result }) => html`
      <div class="card">
        <p><strong>${from ?? '…'} → ${to ?? '…'}</strong> <span class="muted">${day}</span></p>
        <ul class="flights" aria-busy=${!result}>
          ${result ? JSON.parse(result).map(flightRow) : [1, 2, 3].map(() => html`<li class="pending"></li>`)}
        </ul>
      </div>
    `,
  });

  chat.registerFrontendTool({
    name: 'planDays',
    description: 'Put an itinerary on the page, in place of the one that is there.',
    parameters: plan,
    handler: (plan) => {
      updateTrip({ plan, booking: plan.city === trip.plan?.city ? trip.booking : undefined });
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

  chat.registerHumanInTheLoop({
    name: 'bookFlight',
    description: 'Ask the traveller to approve a flight. It is booked if they do.',
    parameters: booking,
    render: (call) => {
      const { flight, route, departs, price } = call.parameters;
      const answer = (approved: boolean) => {
        if (call.status !== 'executing') return;
        if (approved) updateTrip({ booking: call.parameters });
        void call.respond(approved ? 'Booked' : 'Declined');
      };
      const waiting = call.status === 'executing';
      return html`
        <div class="card">
          <p><strong>${route}</strong> <strong>${price && `€${price}`}</strong></p>
          <p class="muted">${flight} · ${departs}</p>
          ${
            call.status === 'complete'
              ? html`<p class="answer">${call.result}</p>`
              : html`<p class="actions">
                  <button class="primary" ?disabled=${!waiting} @click=${() => answer(true)}>Book it</button>
                  <button ?disabled=${!waiting} @click=${() => answer(false)}>Not now</button>
                </p>`
          }
        </div>
      `;
    },
  });
}

const flightRow = ({ airline, flight, departs, arrives, price }: Flight) => html`
  <li>
    <span>${departs}–${arrives}</span>
    <span class="muted">${airline} ${flight}</span>
    <strong>€${price}</strong>
  </li>
`;
