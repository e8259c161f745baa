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

export interface Bundle {
  code: string;
  /** The modules that it holds. */
  files: string[];
}

/** React Native's own modules are not under test, and transforming them would double the time. */
const withoutReactNative = (context, name: string, platform: string) =>
  name === 'react-native' ? { type: 'empty' } : context.resolveRequest(context, name, platform);

/** Starts Metro with React Native's default configuration. `bundle` makes an Android release bundle for Hermes. */
export async function startMetro() {
  const defaults = await Metro.loadConfig({ cwd: appRoot, config: join(appRoot, 'metro.config.cjs') }, {});
  const config = {
    ...defaults,
    // Each worker would load Babel again.
    maxWorkers: 1,
    reporter: { update() {} },
    resolver: { ...defaults.resolver, useWatchman: false, resolveRequest: withoutReactNative },
  };
  const server = await Metro.runMetro(config, { watch: false });

  async function bundle(entry: string): Promise<Bundle> {
    const { code, map } = await server.build({
      ...server.constructor.DEFAULT_BUNDLE_OPTIONS,
      entryFile: join(appRoot, entry),
      platform: 'android',
      dev: false,
      minify: false,
      unstable_transformProfile: 'hermes-stable',
    });
    return { code, files: JSON.parse(map).sources };
  }

  return { bundle, stop: () => server.end() };
}
