import { sendKeys } from '@web/test-runner-commands';
import { mountChat } from './support.js';

export const operation = (kind: string, body: object) => ({
  version: 'v0.9',
  [kind]: { surfaceId: 's', ...body },
});
export const activity = (content: object) => ({ activity: 'a2ui-surface', content });
export const surface = (components: object[], data?: object, settings?: object) =>
  activity({
    a2ui_operations: [
      operation('createSurface', {
        catalogId: 'https://a2ui.org/specification/v0_9/basic_catalog.json',
        ...settings,
      }),
      operation('updateComponents', { components }),
      ...(data ? [operation('updateDataModel', { path: '/', value: data })] : []),
    ],
  });

export const column = (...children: { id: string }[]) => [
  { id: 'root', component: 'Column', children: children.map(({ id }) => id) },
  ...children,
];
export const text = (id: string, value: unknown) => ({ id, component: 'Text', text: value });
export const field = (id: string, more?: object) => ({
  id,
  component: 'TextField',
  label: id,
  value: { path: `/${id}` },
  ...more,
});
export const button = (action: object, more?: object) => ({
  id: 'button',
  component: 'Button',
  child: 'face',
  action,
  ...more,
});
export const submit = { event: { name: 'submit', context: { name: { path: '/name' } } } };
export const face = text('face', 'Go');

export async function show(step: ReturnType<typeof activity>, properties = {}) {
  const mounted = mountChat([[step], 'Thanks', 'Again'], { a2ui: true, ...properties });
  await mounted.chat.send('Show it');
  return mounted;
}

export async function type(input: HTMLElement, keys: string) {
  input.focus();
  await sendKeys({ type: keys });
}
