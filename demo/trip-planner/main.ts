import 'copilot-chat-element';
import { scriptedPlanner } from './scripted-planner.js';
import { registerTools } from './tools.js';
import { updateTrip } from './trip.js';

/** Set by the demo server when it has a key. */
const runtime: { url: string; model: string } | undefined = import.meta.env.RUNTIME;

const chat = document.querySelector('copilot-chat')!;
const notice = document.querySelector('#notice')!;

if (runtime) {
  chat.setAttribute('runtime-url', runtime.url);
  notice.textContent = `${runtime.model} answers, through a CopilotKit runtime. The flights are made up.`;
} else {
  chat.agent = scriptedPlanner;
  notice.textContent = 'A scripted agent answers. Start with OPENAI_API_KEY set to talk to a real model.';
}

chat.suggestions = ['Plan a weekend in Lisbon', 'Plan a weekend in Copenhagen'];
registerTools(chat);
updateTrip({});
