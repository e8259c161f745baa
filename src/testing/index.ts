export { ChatDriver } from './dom/chat-driver.js';
export { installDomStubs } from './dom/stubs.js';
export { readRecording } from './recording/read-recording.js';
export { Recorder } from './recording/recorder.js';
export { Replay } from './recording/replay.js';
export { ScriptedAgent } from './scripted-agent.js';
export type { Reply, Step } from './steps.js';
export { testThreadStore } from './test-thread-store.js';
