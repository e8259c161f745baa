import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';

const LOCALES = 'de ar en es fr it ja ko nl pl pt-BR tr zh-CN'.split(
  ' ',
);

export default function setUp(chat: CopilotChat): void {
  chat.locale = 'de';

  const picker = document.createElement('select');
  picker.slot = 'composer-end';
  picker.className = 'picker';
  picker.ariaLabel = 'Language';
  picker.append(...LOCALES.map((locale) => new Option(locale)));
  picker.addEventListener('change', () => {
    chat.locale = picker.value;
  });
  chat.append(picker);

  chat.agent = new ScriptedAgent([
    [
      {
        tool: 'getWeather',
        args: { city: 'Lissabon' },
        result: 'Sonne',
      },
      { tool: 'getWeather', args: { city: 'Porto' }, result: 'Regen' },
      'In Lissabon scheint die Sonne. In Porto regnet es.',
    ],
  ]);
}
