// Puts the packed package where an install would. Its own dependencies resolve to those of the checkout.
import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { packOnce } from '../support/package.ts';

const folder = fileURLToPath(new URL('node_modules/copilot-chat-element', import.meta.url));
rmSync(folder, { recursive: true, force: true });
mkdirSync(folder);
execFileSync('tar', ['-xzf', await packOnce(), '--strip-components=1'], { cwd: folder });
