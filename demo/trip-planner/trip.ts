// The page's own state, and how it looks. This file does not depend on the chat.
import { html, render } from 'lit';
import * as z from 'zod';

export const plan = z.object({
  city: z.string(),
  days: z.array(
    z.object({
      day: z.string().describe('For example "Saturday"'),
      theme: z.string().describe('A few words'),
      stops: z.array(z.object({ time: z.string().describe('HH:MM'), what: z.string() })),
    }),
  ),
});

export const booking = z.object({
  flight: z.string(),
  route: z.string().describe('For example "London to Lisbon"'),
  departs: z.string().describe('Day and time'),
  price: z.number().describe('In euros'),
});

type Plan = z.infer<typeof plan>;
type Booking = z.infer<typeof booking>;

export const trip: { plan?: Plan; bookings: Booking[] } = { bookings: [] };

export const isBooked = ({ flight, route }: Booking): boolean =>
  trip.bookings.some((each) => each.flight === flight && each.route === route);

export function updateTrip(change: Partial<typeof trip>): void {
  Object.assign(trip, change);
  const { plan, bookings } = trip;
  render(
    html`
      <h2>${plan ? `${plan.days.length}-day trip to ${plan.city}` : 'Where to next?'}</h2>
      ${bookings.map(ticket)} ${plan ? days(plan) : empty}
    `,
    document.querySelector<HTMLElement>('#trip')!,
  );
}

const empty = html`
  <p class="muted">Ask the assistant for a trip. Three kinds of tool take part:</p>
  <ol class="tiles steps">
    <li><strong>A server tool</strong> finds flights while its card fills in.</li>
    <li><strong>A browser tool</strong> writes the itinerary on this page.</li>
    <li><strong>An approval</strong> holds the booking until you say yes.</li>
  </ol>
  <p class="muted">Then edit your message to try another city, and switch between the two plans.</p>
`;

const ticket = ({ flight, route, departs, price }: Booking) => html`
  <p class="ticket">
    <span><strong>${route}</strong><br />${flight} · ${departs}</span>
    <strong>Booked · €${price}</strong>
  </p>
`;

const days = (plan: Plan) => html`
  <ol class="tiles days">
    ${plan.days.map(
      ({ day, theme, stops }) => html`
        <li>
          <h3>${day} <span class="muted">${theme}</span></h3>
          <ol>
            ${stops.map(({ time, what }) => html`<li><time>${time}</time> ${what}</li>`)}
          </ol>
        </li>
      `,
    )}
  </ol>
`;
