// The built-in cards of approvals and interrupts. The chat loads them when the first question is asked.
export { approvalCard, callNote } from './approval-card.js';
export { interruptCard } from './interrupt-card.js';
export { styles } from './styles.js';
