import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';

const surfaceId = 'transfer';
const catalogId =
  'https://a2ui.org/specification/v0_9/basic_catalog.json';
const components = [
  { id: 'root', component: 'Card', child: 'fields' },
  {
    id: 'fields',
    component: 'Column',
    children: ['title', 'name', 'seat', 'book'],
  },
  {
    id: 'title',
    component: 'Text',
    variant: 'h3',
    text: 'Airport transfer',
  },
  {
    id: 'name',
    component: 'TextField',
    label: 'Name on the sign',
    value: { path: '/name' },
  },
  {
    id: 'seat',
    component: 'CheckBox',
    label: 'Child seat',
    value: { path: '/childSeat' },
  },
  { id: 'label', component: 'Text', text: 'Book the car' },
  {
    id: 'book',
    component: 'Button',
    variant: 'primary',
    child: 'label',
    action: {
      event: { name: 'book', context: { name: { path: '/name' } } },
    },
  },
];
const operations = [
  { version: 'v0.9', createSurface: { surfaceId, catalogId } },
  { version: 'v0.9', updateComponents: { surfaceId, components } },
  {
    version: 'v0.9',
    updateDataModel: {
      surfaceId,
      path: '/',
      value: { name: '', childSeat: false },
    },
  },
];

export default function setUp(chat: CopilotChat): void {
  chat.a2ui = true;

  chat.agent = new ScriptedAgent(({ forwardedProps }) => {
    const action = forwardedProps?.a2uiAction?.userAction;
    if (action)
      return `The driver will hold a sign that says “${action.context.name}”.`;
    return [
      { activity: 'a2ui-surface', content: { status: 'building' } },
      {
        activity: 'a2ui-surface',
        content: { a2ui_operations: operations },
      },
    ];
  });
}
