// What the server and the page both know about attachments.

export const MAX_FILE_BYTES = 5_000_000;

/** HTML and SVG are left out, because they can hold scripts. */
export const FILE_TYPES = ['text/csv', 'text/plain', 'image/png', 'image/jpeg', 'application/pdf'];
