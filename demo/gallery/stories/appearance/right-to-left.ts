import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';

export default function setUp(chat: CopilotChat): void {
  chat.locale = 'ar';
  // Every visible or spoken string is a label, and yours win.
  chat.labels = { placeholder: 'اكتب رسالة…' };

  chat.agent = new ScriptedAgent([
    'ابدأ بهذه الأماكن:\n\n1. **ساحة جامع الفنا**\n2. حديقة ماجوريل\n3. قصر الباهية',
  ]);
}
