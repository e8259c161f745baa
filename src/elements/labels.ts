import type { GenerativeLabels } from '../generative/options.js';
import { markdownLabels } from '../markdown/options.js';
import { approvalLabels } from './approvals/labels.js';
import { attachmentLabels } from './attachments/labels.js';
import { cardLabels } from './cards/labels.js';
import { chatLabels } from './chat/labels.js';
import { composerLabels } from './composer/labels.js';
import { groupLabels } from './groups/labels.js';
import { noticeLabels } from './notices/labels.js';
import { panelLabels } from './panel/labels.js';
import { sharedLabels } from './shared/labels.js';
import { threadLabels } from './threads/labels.js';
import { transcriptLabels } from './transcript/labels.js';

/** The English labels of every feature. Generative UI brings its own when it loads. */
export const defaultLabels = {
  ...approvalLabels,
  ...attachmentLabels,
  ...cardLabels,
  ...chatLabels,
  ...composerLabels,
  ...groupLabels,
  ...markdownLabels,
  ...noticeLabels,
  ...panelLabels,
  ...sharedLabels,
  ...threadLabels,
  ...transcriptLabels,
};

export type ChatLabels = typeof defaultLabels;

/** Every string that the chat shows or speaks. Those left out stay English. */
export type Labels = Partial<ChatLabels & GenerativeLabels>;
