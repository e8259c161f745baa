import { defineConfig } from 'vitest/config';

const project = (environment) => ({ extends: true, test: { name: environment, environment } });

export default defineConfig({
  test: {
    // With globals, Testing Library cleans up after each test, and React checks for updates outside `act`.
    globals: true,
    setupFiles: './fail-on-console.js',
    testTimeout: 30_000,
    projects: [project('jsdom'), project('happy-dom')],
  },
});
