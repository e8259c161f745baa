import { freeId } from '../../util/ids.js';
import type { Envelope } from '../thread/base-entry.js';
import type { RunContext } from './context.js';

/**
 * The id under which to keep a message: the server's, unless a message in another role has it. Reasoning gives
 * its id up to a reply, because that is the message which the server will look for in the next history.
 */
export function claimId({ thread, warn }: RunContext, given: string, role: Envelope['role']): string {
  const rivals = (id: string) =>
    thread.partsOf(id).filter((entry) => entry.envelope.role !== role && entry.kind !== 'activity');
  const holders = rivals(given);
  if (!holders.length) return given;
  const yields = role === 'assistant' && holders.every((entry) => entry.envelope.role === 'reasoning');
  const id = freeId(
    given,
    (candidate) => (yields ? thread.partsOf(candidate) : rivals(candidate)).length > 0,
  );
  warn('wrong-id', `Two kinds of message have the id ${given}. One of them is now ${id}.`);
  if (!yields) return id;
  for (const entry of holders) entry.assign({ envelope: { ...entry.envelope, id } });
  return given;
}
