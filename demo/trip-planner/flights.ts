// The server's search for flights. Both the runtime and the scripted agent answer with it.
import * as z from 'zod';

export const flightSearch = z.object({
  from: z.string().describe('City of departure'),
  to: z.string().describe('City of arrival'),
  day: z.string().describe('For example "Friday"'),
});

export const flight = z.object({
  flight: z.string(),
  airline: z.string(),
  departs: z.string(),
  arrives: z.string(),
  price: z.number(),
});

export type Flight = z.infer<typeof flight>;

/** A made-up timetable whose fares depend on the route. */
export function findFlights({ from, to }: z.infer<typeof flightSearch>): Flight[] {
  const fare = 60 + 4 * (from.length + to.length);
  return [
    { flight: 'SW 214', airline: 'Swallow', departs: '07:10', arrives: '09:55', price: fare },
    { flight: 'TN 88', airline: 'Tern Air', departs: '11:40', arrives: '14:20', price: fare + 37 },
    { flight: 'KS 503', airline: 'Kestrel', departs: '18:25', arrives: '21:15', price: fare + 12 },
  ];
}
