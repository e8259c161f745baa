import * as z from 'zod';

// Otherwise zod tries `new Function` for its first object schema, which a strict CSP reports.
z.config({ jitless: true });

export { z };
