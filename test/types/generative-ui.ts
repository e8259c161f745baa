import type { OpenGenerativeUIOptions, SandboxFunction } from 'copilot-chat-element';
import * as z from 'zod';

const about = { name: 'pick', description: 'Picks a row' };
const parameters = z.object({ id: z.number() });
const typed: SandboxFunction<{ id: number }> = { ...about, parameters, handler: ({ id }) => id.toFixed() };

export const options: OpenGenerativeUIOptions = {
  sandboxFunctions: [
    typed,
    { ...about, parameters, handler: ({ id }) => id },
    { ...about, parameters: { type: 'object' }, handler: ({ id }) => id },
  ],
};

// @ts-expect-error The schema gives a number.
export const mismatched: SandboxFunction<{ id: string }> = { ...about, parameters, handler() {} };
