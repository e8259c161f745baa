import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { projectRoot } from './servers.js';

/** Runs the server of `npm start` on a free port. Only `env` can give it a model. */
export async function startDemo(env: Record<string, string> = {}) {
  const child = spawn(process.execPath, ['--import', 'tsx', 'demo/server/start.ts'], {
    cwd: projectRoot,
    env: { ...process.env, OPENAI_API_KEY: '', OPENAI_BASE_URL: '', OPENAI_MODEL: '', PORT: '0', ...env },
  });
  const closed = once(child, 'close');
  const url = await new Promise<string>((resolve, reject) => {
    let output = '';
    child.stderr.on('data', (text) => (output += text));
    child.stdout.on('data', (text) => {
      const found = /demo is at (\S+)\/\n/.exec((output += text));
      if (found) resolve(found[1]!);
    });
    void closed.then(() => reject(new Error(`The demo server ended:\n${output}`)));
  });
  return {
    url,
    async close() {
      child.kill();
      await closed;
    },
  };
}
