import type * as Attachments from './attachments.js';

/** Imports the code that shows files. Pass it to a `FeatureLoader`. */
export const importAttachments = (): Promise<typeof Attachments> => import('./attachments.js');
