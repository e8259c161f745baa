// What the examples leave to the application: its model's address, and what its tools do.
import { z } from 'zod';

if (!process.env.MODEL_URL) throw new Error('Import support/services.ts first, which starts the model.');

export const modelSettings = { baseURL: process.env.MODEL_URL, apiKey: 'test' };

export const orderId = z.object({ id: z.string() });

async function ask(action: string, id: string): Promise<{ id: string; status: string }> {
  const response = await fetch(`${process.env.SHOP_URL}/${action}/${id}`);
  if (!response.ok) throw new Error(`There is no order ${id}.`);
  return response.json();
}

export const findOrder = ({ id }: { id: string }) => ask('find', id);
export const refund = ({ id }: { id: string }) => ask('refund', id);
