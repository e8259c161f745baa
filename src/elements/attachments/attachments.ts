// The part of attachments that loads on first use.
export { renderAgentFiles } from './agent-files.js';
export { renderFiles } from './file-list.js';
export { styles } from './styles.js';
