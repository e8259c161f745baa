import { cpSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import * as Metro from 'metro';

export const appRoot = fileURLToPath(new URL('..', import.meta.url));
export const projectRoot = join(appRoot, '../..');

/** Puts the built package into the app's node_modules, with its own dependencies and none of its development ones. */
export function installPackage(): void {
  const target = join(appRoot, 'node_modules/copilot-chat-element');
  const lock = JSON.parse(readFileSync(join(projectRoot, 'package-lock.json'), 'utf8'));
  const dependencies = Object.entries<any>(lock.packages)
    .filter(
      ([path, { dev, devOptional, optional, peer }]) => path && !(dev || devOptional || optional || peer),
    )
    .map(([path]) => path);
  rmSync(target, { recursive: true, force: true });
  for (const path of ['package.json', 'dist', ...dependencies]) {
    cpSync(join(projectRoot, path), join(target, path), { recursive: true });
  }
}

/** A release bundle, as React Native's own build makes it for Hermes. `files` is what it holds. */
export async function bundle(
  entry: string,
  platform: 'ios' | 'android',
): Promise<{ code: string; files: string[] }> {
  const config = await Metro.loadConfig({ cwd: appRoot, config: join(appRoot, 'metro.config.cjs') }, {});
  const quiet = {
    ...config,
    maxWorkers: 2,
    reporter: { update() {} },
    resolver: { ...config.resolver, useWatchman: false },
  };
  const server = await Metro.runMetro(quiet, { watch: false });
  try {
    const { code, map } = await server.build({
      ...server.constructor.DEFAULT_BUNDLE_OPTIONS,
      entryFile: join(appRoot, entry),
      platform,
      dev: false,
      minify: false,
      unstable_transformProfile: 'hermes-stable',
    });
    return { code, files: JSON.parse(map).sources };
  } finally {
    await server.end();
  }
}
