import type { ErrorCode, Problem } from '../protocol/problems.js';
import { formatLabel, type Localized } from './format.js';

/**
 * What a person reads in place of an error's `message`, which is English. In each, `{message}` stands for that
 * message. There are no English ones: an error that has no label shows its message.
 */
export interface ErrorLabels {
  /** `network`. */
  errorNetwork: string;
  /** `http`. `{status}` stands for the status code. */
  errorHttp: string;
  /** `no-agent`, `not-event-stream`, `unsupported-runtime` and `wrong-protocol`. */
  errorSetup: string;
  /** `run-failed`, whose message is the agent's own. */
  errorAgent: string;
  /** `incomplete-run`. */
  errorIncomplete: string;
  /** `event-too-large` and `json-too-deep`. */
  errorTooLarge: string;
  /** `storage-failed`. */
  errorStorage: string;
  /** Any other code. */
  errorOther: string;
}

const LABEL_OF_CODE: Partial<Record<ErrorCode, keyof ErrorLabels>> = {
  network: 'errorNetwork',
  http: 'errorHttp',
  'no-agent': 'errorSetup',
  'not-event-stream': 'errorSetup',
  'unsupported-runtime': 'errorSetup',
  'wrong-protocol': 'errorSetup',
  'run-failed': 'errorAgent',
  'incomplete-run': 'errorIncomplete',
  'event-too-large': 'errorTooLarge',
  'json-too-deep': 'errorTooLarge',
  'storage-failed': 'errorStorage',
};

type FileLabel = 'attachmentSize' | 'attachmentTotal';
export type ProblemLabels = Localized & Partial<ErrorLabels & Record<FileLabel, string>>;

/** A message about a file was made from the labels already, unless its cause names the label to use. */
function describeFileProblem({ message, cause }: Problem, labels: ProblemLabels): string {
  const { label, name } = (cause ?? {}) as { label?: FileLabel; name?: string };
  const text = label && labels[label];
  return text ? formatLabel({ text }, 'text', { name }) : message;
}

/** Puts an error into the reader's language. */
export function describeProblem(problem: Problem, labels: ProblemLabels): string {
  const { code, message, cause } = problem;
  if (code === 'attachment-refused' || code === 'upload-failed') return describeFileProblem(problem, labels);
  const label = labels[LABEL_OF_CODE[code] ?? 'errorOther'];
  if (!label) return message;
  // A failure that was restored from a store has lost its response, but its message still begins with the status.
  const status = (cause as Response | undefined)?.status ?? /^HTTP (\d+)/.exec(message)?.[1] ?? '';
  return formatLabel({ label }, 'label', { message, status: String(status) });
}
