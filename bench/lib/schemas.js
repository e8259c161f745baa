import * as z from 'zod';

/** The tools' schemas, for the pages whose library validates arguments. */
export const schemas = {
  show_rows: z.object({ rows: z.array(z.object({ id: z.number(), name: z.string(), note: z.string() })) }),
  write_doc: z.object({ text: z.string() }),
};
