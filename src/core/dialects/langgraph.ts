// What is particular to LangGraph: its older form of interrupt, which is a custom event and not an outcome.
import { readInterrupts } from '../ingest/read-interrupts.js';
import { readObject } from '../../protocol/read-fields.js';
import type { AgentEvent, Interrupt, ResumeEntry } from '../../protocol/types.js';
import { defined, type JsonObject, nonEmpty, tryParse } from '../../util/json.js';

/** The name of the custom event, which the chat also uses as the interrupt's `reason`. */
const LEGACY_INTERRUPT = 'on_interrupt';

/** The `error` of a failed tool's message. It is only a status: the message's content says what went wrong. */
export const ERROR_STATUS = 'error';

/** Such an interrupt is answered through `forwardedProps`, and only a cancellation goes through `resume`. */
export const isLegacyInterrupt = ({ reason }: Interrupt): boolean => reason === LEGACY_INTERRUPT;

/** The interrupt that a custom event stands for, if any. Its value is often JSON in a string. */
export function readLegacyInterrupt(event: AgentEvent, id: string): Interrupt | undefined {
  if (event.name !== LEGACY_INTERRUPT) return undefined;
  const raw = event.value;
  const value = (typeof raw === 'string' && tryParse(raw)) || raw;
  // CrewAI borrows the event for a whole AG-UI interrupt, which is answered like any other.
  if (readObject(readObject(value)?.metadata)?.crewai) return readInterrupts([value])[0];
  const { message, question } = readObject(value) ?? { message: value };
  return defined({
    id,
    reason: LEGACY_INTERRUPT,
    message: nonEmpty(message ?? question),
    metadata: { value, raw },
  });
}

/** The forwarded props that answer a legacy interrupt. Its value goes back as it came. */
export const legacyResumeProps = (interrupt: Interrupt, payload: unknown): JsonObject => ({
  command: { resume: payload, interruptEvent: interrupt.metadata?.raw },
});

/** The answer that a replayed request gave to a legacy interrupt, if it gave one. */
export function readLegacyResume(forwardedProps: unknown): Omit<ResumeEntry, 'interruptId'> | undefined {
  const command = readObject(readObject(forwardedProps)?.command);
  return command && { status: 'resolved', payload: command.resume };
}
