import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { it } from 'node:test';

const read = (path: string) => readFileSync(path, 'utf8');

it('shows in the manual exactly the server code that these tests run', () => {
  const pages = readdirSync('docs').filter((name) => name.startsWith('backends'));
  const samples = pages.flatMap((page) => [
    ...read(`docs/${page}`).matchAll(/^(?:<!-- (\S+) -->\n)?```typescript\n([^]*?)^```/gm),
  ]);
  assert.ok(samples.length > 0);
  for (const [sample, file, code] of samples) {
    assert.ok(file, `This sample names no file: ${sample}`);
    // Version 6 of the AI SDK is installed under another name, beside version 7.
    assert.equal(code, read(file).replaceAll("'ai-6'", "'ai'"), file);
  }
});
