// The classic script. zod comes first, so that it is configured before any schema is made.
export { z } from './zod.js';
export * from './copilot-chat.js';
