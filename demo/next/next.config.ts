import type { NextConfig } from 'next';

export default {
  // PGlite reads its WebAssembly from its own folder, so it cannot be bundled.
  serverExternalPackages: ['@electric-sql/pglite'],
  // This app may sit in a repository that has a lock file of its own.
  turbopack: { root: import.meta.dirname },
  poweredByHeader: false,
  // On a phone, the indicator would cover the composer.
  devIndicators: false,
  // Without these, Next writes an AGENTS.md into the project, and asks the network about upgrades.
  agentRules: false,
  experimental: { agentUpgrade: false },
} satisfies NextConfig;
