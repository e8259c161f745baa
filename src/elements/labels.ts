import type { GenerativeLabels } from '../generative/options.js';
import type { Localized, PluralLabel } from '../locales/format.js';
import type { ErrorLabels } from '../locales/problems.js';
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

type English = typeof defaultLabels;

/** A label that has plural forms in English may be one string in another language, or have more forms. */
type AnyLanguage = { [Key in keyof English]: English[Key] extends string ? string : string | PluralLabel };

/** The labels in force. */
export type ChatLabels = AnyLanguage & Partial<ErrorLabels & GenerativeLabels> & Localized;

/** Every string that the chat shows or speaks. Those left out follow `locale`, or else stay English. */
export type Labels = Partial<AnyLanguage & ErrorLabels & GenerativeLabels>;
