// Turns a V8 CPU profile into self time by npm package or source file, through the source maps.
import { existsSync, readFileSync } from 'node:fs';
import { SourceMap } from 'node:module';

export function bySource({ nodes, samples, timeDeltas }, fileOf) {
  const maps = new Map();
  function sourceOf({ url, functionName, lineNumber, columnNumber }) {
    if (!/^http.*\.js$/.test(url)) return `native ${functionName}`;
    const file = fileOf(`${new URL(url).pathname}.map`);
    if (!maps.has(url)) maps.set(url, existsSync(file) && new SourceMap(JSON.parse(readFileSync(file))));
    const source = (maps.get(url) && maps.get(url).findEntry(lineNumber, columnNumber).originalSource) || url;
    return /.*node_modules\/((@[^/]+\/)?[^/]+)/.exec(source)?.[1] ?? source.replace(/^(\.\.\/)+/, '');
  }

  const sources = new Map(nodes.map(({ id, callFrame }) => [id, sourceOf(callFrame)]));
  const times = new Map();
  samples.forEach((id, i) => times.set(sources.get(id), (times.get(sources.get(id)) ?? 0) + timeDeltas[i]));
  times.delete('native (idle)');
  return [...times]
    .sort((a, b) => b[1] - a[1])
    .slice(0, 25)
    .map(([source, microseconds]) => `${Math.round(microseconds / 1000)} ms ${source}`);
}
