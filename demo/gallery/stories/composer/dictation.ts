import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';

/** Stands in for the microphone and the runtime's transcribe route. */
function listen(signal: AbortSignal): Promise<string> {
  return new Promise((resolve) => {
    signal.onabort = () =>
      resolve('A table for two on Friday at eight');
  });
}

export default function setUp(chat: CopilotChat): void {
  const button = chat.querySelector('button')!;
  let recording: AbortController | undefined;

  function show(): void {
    button.ariaLabel = recording ? 'Finish dictating' : 'Dictate';
    button.classList.toggle('listening', !!recording);
    chat.labels = recording ? { placeholder: 'Listening…' } : {};
  }

  button.addEventListener('click', async () => {
    if (recording) return recording.abort();
    recording = new AbortController();
    show();
    const speech = await listen(recording.signal);
    recording = undefined;
    show();
    const text = `${chat.draft.text} ${speech}`.trim();
    chat.draft = { ...chat.draft, text };
  });

  chat.agent = new ScriptedAgent([
    'Booked: **Friday at 20:00**, by the window.',
  ]);
}
