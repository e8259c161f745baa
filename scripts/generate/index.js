// Writes the files that follow from the source. With --check it writes nothing, and fails if one is stale.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { apiReport } from './api-report.js';
import { manifest } from './manifest.js';
import { reference } from './reference.js';

const elements = manifest();
const files = {
  'custom-elements.json': `${JSON.stringify(elements, null, 2)}\n`,
  'docs/reference.md': reference(elements),
  'docs/api-report.txt': apiReport(),
};

for (const [path, text] of Object.entries(files)) {
  if (!process.argv.includes('--check')) {
    writeFileSync(path, text);
  } else if (!existsSync(path) || readFileSync(path, 'utf8').replaceAll('\r\n', '\n') !== text) {
    console.error(`${path} is stale. Run \`npm run generate\`, and review what changes.`);
    process.exitCode = 1;
  }
}
