// The AI SDK's wire format, as far as the chat reads it. The tests check it against the SDK's own validator.

/** One event of a UI message stream. It comes from the server, so no field but `type` can be relied on. */
export interface Chunk {
  type: string;
  [field: string]: unknown;
}

export interface UIPart {
  type: string;
  [field: string]: unknown;
}

export interface UIMessage {
  id: string;
  role: 'system' | 'user' | 'assistant';
  parts: UIPart[];
  metadata?: unknown;
}

/** The `approval` of a tool part. The fields that are not named, such as `signature`, go back unchanged. */
export interface Approval {
  id: string;
  approved?: boolean;
  /** Why the person declined. */
  reason?: string;
  /** Why the server asks. */
  requestReason?: string;
  /** The server decides by itself, so nobody is asked. */
  isAutomatic?: boolean;
  [field: string]: unknown;
}

export interface ToolPart extends UIPart {
  toolCallId: string;
  approval?: Approval;
}
