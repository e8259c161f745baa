// Measures work without a clock, by V8's count of how often each block of code has run. Unlike a spy on a method,
// that sees every loop and every callback. Only functions that are first called after counting began have blocks.
import type { Profiler } from 'node:inspector';

interface Session {
  send(method: any, parameters?: any): Promise<any>;
}

/**
 * Starts counting in the scripts whose URL matches. The function that it resolves to runs an action, and resolves to
 * the number of blocks that ran meanwhile.
 */
export async function countWork(session: Session, scripts: RegExp) {
  await session.send('Profiler.enable');
  await session.send('Profiler.startPreciseCoverage', { callCount: true, detailed: true });

  async function takeCount(): Promise<number> {
    const { result }: Profiler.TakePreciseCoverageReturnType = await session.send(
      'Profiler.takePreciseCoverage',
    );
    const functions = result.filter(({ url }) => scripts.test(url)).flatMap(({ functions }) => functions);
    return functions.flatMap(({ ranges }) => ranges).reduce((sum, { count }) => sum + count, 0);
  }

  return async (action: () => unknown): Promise<number> => {
    await takeCount();
    await action();
    return takeCount();
  };
}
