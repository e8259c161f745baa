// The real LangGraph server. It writes into its working folder and swallows uncaught exceptions, so it is forked.
import { fileURLToPath } from 'node:url';
import { startServer } from '@langchain/langgraph-api/server';

const graph = fileURLToPath(new URL('../examples/langgraph-graph.ts', import.meta.url));

const { host } = await startServer({
  host: '127.0.0.1',
  port: 0,
  cwd: process.argv[2]!,
  graphs: { orderDesk: `${graph}:graph` },
  // An idle worker sleeps for up to a second, so many of them pick a run up sooner.
  nWorkers: 50,
});
process.on('disconnect', () => process.exit());
process.send!(`http://${host}`);
