import { type Step } from '../../../src/testing/index.js';
import { mountChat, until } from './support.js';

export const call = (args: object | Step[]) => ({ tool: 'generateSandboxedUi', args }) as Step;
export const LOG = 'const { remote } = Websandbox.connection; const log = (value) => remote.log({ value });';

/** Generated code tells the test what it sees through `log`. */
export function generate(steps: Step[], ...functions: object[]) {
  const logged: unknown[] = [];
  const log = {
    name: 'log',
    description: 'Logs',
    parameters: { type: 'object' },
    handler: ({ value }: any) => void logged.push(value),
  };
  const mounted = mountChat((input) => (input.messages.length === 1 ? steps : 'Done'), {
    openGenerativeUI: { sandboxFunctions: [log, ...functions] },
  });
  const turn = mounted.chat.send('Make it');
  return {
    ...mounted,
    turn,
    logged,
    logs: (count: number) => until(() => logged.length >= count && logged),
  };
}
export const run = (script: string, ...functions: object[]) =>
  generate([call({ html: '<p>Hi</p>', jsFunctions: LOG, jsExpressions: [script] })], ...functions);
