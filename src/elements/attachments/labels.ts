/** The words of attachments. `{name}` stands for a file's name. */
export const attachmentLabels = {
  attach: 'Attach files',
  attachment: 'Attachment',
  removeAttachment: 'Remove {name}',
  attachmentType: '{name} is not an accepted type of file.',
  attachmentSize: '{name} is larger than 20 MiB.',
  attachmentUnreadable: '{name} could not be read.',
};

export type AttachmentLabels = typeof attachmentLabels;
