import { fileMessages } from '../../core/uploads/types.js';

/** The words of attachments. `{name}` stands for a file's name. */
export const attachmentLabels = {
  attach: 'Attach files',
  attachment: 'Attachment',
  removeAttachment: 'Remove {name}',
  uploading: 'Uploading {name}',
  retryUpload: 'Upload {name} again',
  ...fileMessages,
};
