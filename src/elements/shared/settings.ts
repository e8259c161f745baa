import type { MarkdownOptions } from '../../markdown/options.js';
import { mediaPolicy } from '../../markdown/urls.js';
import { defined } from '../../util/json.js';
import type { CopilotChat } from '../chat/chat.js';
import { type ChatLabels, defaultLabels } from '../labels.js';

const DEFAULT_HEADING_LEVEL = 3;

/** What rows are drawn with. It is the same object until a value changes, so equal options redraw nothing. */
export interface Settings extends MarkdownOptions {
  labels: ChatLabels;
  feedback: boolean;
  signature: string;
}

export function readSettings(chat: CopilotChat, before?: Settings): Settings {
  const { labels, headingLevel, feedback } = chat;
  const origins = chat.mediaOrigins ?? chat.provider?.options.mediaOrigins;
  const signature = JSON.stringify([labels, headingLevel, feedback, origins]);
  if (signature === before?.signature) return before;
  return {
    labels: { ...defaultLabels, ...defined(labels ?? {}) },
    headingLevel: Math.min(6, Math.max(1, Math.trunc(headingLevel || DEFAULT_HEADING_LEVEL))),
    mayLoad: mediaPolicy(origins),
    feedback,
    signature,
  };
}
