import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';

export default function setUp(chat: CopilotChat): void {
  chat.allowAttachments = true;
  let attempts = 0;

  // This stands in for a request to your storage. The first one fails.
  chat.upload = async (file, { signal, onProgress }) => {
    attempts++;
    for (let step = 1; step <= 10; step++) {
      await new Promise((resolve) => setTimeout(resolve, 80));
      signal.throwIfAborted();
      onProgress(step / 10);
      if (attempts === 1 && step === 6) throw new Error('Offline');
    }
    return {
      url: `https://files.example/${encodeURIComponent(file.name)}`,
    };
  };

  chat.agent = new ScriptedAgent(({ messages }) => {
    const content = messages.at(-1)?.content;
    if (!Array.isArray(content))
      return 'Attach a file to see its upload.';
    return 'Your message reached me with the URL of the file.';
  });
}
