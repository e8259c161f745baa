import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';

export default function setUp(chat: CopilotChat): void {
  chat.dir = 'rtl';
  chat.lang = 'ar';
  // Every visible or spoken string is a label. Those left out stay in
  // English.
  chat.labels = {
    placeholder: 'اكتب رسالة…',
    send: 'إرسال',
    stop: 'إيقاف',
  };

  chat.agent = new ScriptedAgent([
    'ابدأ بهذه الأماكن:\n\n1. **ساحة جامع الفنا**\n2. حديقة ماجوريل\n3. قصر الباهية',
  ]);
}
