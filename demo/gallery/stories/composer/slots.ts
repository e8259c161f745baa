import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';

export default function setUp(chat: CopilotChat): void {
  const web = chat.querySelector('button')!;
  const model = chat.querySelector('select')!;
  const length = chat.querySelector('#length')!;

  function tellAgent(): void {
    chat.forwardedProps = {
      model: model.value,
      web: web.ariaPressed === 'true',
    };
  }
  web.addEventListener('click', () => {
    web.ariaPressed = String(web.ariaPressed !== 'true');
    tellAgent();
  });
  model.addEventListener('change', tellAgent);
  tellAgent();

  chat.addEventListener('copilot-draft', ({ detail }) => {
    length.textContent = `${detail.draft.text.length} / 500`;
  });

  chat.agent = new ScriptedAgent(({ forwardedProps }) => {
    const { model, web } = forwardedProps as {
      model: string;
      web: boolean;
    };
    return `The **${model}** model ${web ? 'searched the web' : 'read your library'}, and found three papers that cite it.`;
  });
}
