export { readRecording } from './recording.js';
export { ScriptedAgent } from './scripted-agent.js';
export type { Reply, Step } from './steps.js';
