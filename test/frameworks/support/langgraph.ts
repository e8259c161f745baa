import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Starts the LangGraph server with the example's graph. */
export async function startLangGraph() {
  const folder = await mkdtemp(join(tmpdir(), 'langgraph-'));
  const server = fork(new URL('./langgraph-server.ts', import.meta.url), [folder], {
    execArgv: ['--import', 'tsx'],
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  const exited = once(server, 'exit');
  const [url] = await Promise.race([once(server, 'message'), exited]);
  if (typeof url !== 'string') throw new Error(`The LangGraph server exited with the code ${url}.`);
  return {
    url,
    async close() {
      server.kill('SIGKILL');
      await exited;
      await rm(folder, { recursive: true });
    },
  };
}
