/** Why something failed. `docs/codes.md` describes each. */
export type ErrorCode =
  | 'no-agent'
  | 'network'
  | 'http'
  | 'not-event-stream'
  | 'unsupported-runtime'
  | 'wrong-protocol'
  | 'request-failed'
  | 'run-failed'
  | 'incomplete-run'
  | 'event-too-large'
  | 'json-too-deep'
  | 'invalid-tool'
  | 'invalid-arguments'
  | 'handler-failed'
  | 'context-failed'
  | 'renderer-failed'
  | 'trigger-failed'
  | 'suggestions-failed'
  | 'attachment-refused'
  | 'upload-failed'
  | 'generative-ui-failed'
  | 'storage-failed';

/** What was repaired, or looks like a mistake. `docs/codes.md` describes each. */
export type WarningCode =
  | 'malformed-event'
  | 'unknown-event'
  | 'legacy-event'
  | 'null-field'
  | 'newer-protocol'
  | 'missing-id'
  | 'wrong-id'
  | 'reused-id'
  | 'missing-start'
  | 'missing-end'
  | 'content-after-end'
  | 'duplicate-call'
  | 'identical-calls'
  | 'orphan-result'
  | 'placeholder-result'
  | 'malformed-message'
  | 'patch-failed'
  | 'patch-repaired'
  | 'unknown-part'
  | 'arguments-mismatch'
  | 'arguments-repaired'
  | 'result-mismatch'
  | 'duplicate-tool';

/** The `detail` of `copilot-error` and `copilot-warning`. */
export interface Problem<Code extends string = ErrorCode> {
  code: Code;
  message: string;
  cause?: unknown;
  /** When the server will take another request, in milliseconds since 1970, if its `Retry-After` header said. */
  retryAt?: number;
}

export type Report = (code: ErrorCode, message: string, cause?: unknown) => void;
export type Warn = (code: WarningCode, message: string) => void;

/** A failure whose cause is known, on its way up to the run loop. */
export class ChatError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    cause?: unknown,
    readonly retryAt?: number,
  ) {
    super(message, { cause });
  }
}

export const INCOMPLETE_RUN: Problem = {
  code: 'incomplete-run',
  message: 'The connection ended before the agent had finished.',
};

/** The message of whatever was thrown. */
export function messageOf(error: unknown): string {
  const message = (error as { message?: unknown } | null | undefined)?.message ?? error;
  return typeof message === 'string' && message ? message : 'Unknown error';
}

export function toProblem(error: unknown, fallback: ErrorCode): Problem {
  if (!(error instanceof ChatError)) return { code: fallback, message: messageOf(error), cause: error };
  const { code, message, cause, retryAt } = error;
  return { code, message, cause, ...(retryAt && { retryAt }) };
}

/** The status of the response that caused a problem. An agent in the page may throw an error that has one. */
export function httpStatusOf({ cause }: Problem): number | undefined {
  const status = (cause as { status?: unknown } | null | undefined)?.status;
  return typeof status === 'number' ? status : undefined;
}
