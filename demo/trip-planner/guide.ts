// The server's travel guide. Both the runtime and the scripted agent answer with it.
import * as z from 'zod';

export const guideSearch = z.object({
  city: z.string(),
  topic: z.enum(['weather', 'transport', 'opening hours']),
});

const ADVICE = {
  weather: 'Dry and mild, with a cool Sunday evening.',
  transport: 'A day pass pays off after three rides.',
  'opening hours': 'Museums are open from 10:00 to 18:00.',
};

/** Made-up advice, which is the same for every city. */
export const readGuide = ({ topic }: z.infer<typeof guideSearch>): string => ADVICE[topic];
