import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';
import { oneWayImports } from './.ci/import-rule.js';

const HEADLESS = ['src/{core,headless,transports,storage,testing,util,adapters/react-native}/**'];
const domGlobals = Object.keys(globals.browser).filter((name) => !(name in globals['shared-node-browser']));

export default defineConfig(
  globalIgnores(['**/dist', '**/.angular', '**/.next', 'test/fixtures']),
  js.configs.recommended,
  ts.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node, ...globals.mocha } },
    rules: {
      eqeqeq: ['error', 'smart'],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: ['src/**'],
    plugins: { local: { rules: { 'one-way-imports': oneWayImports } } },
    rules: {
      'local/one-way-imports': 'error',
      '@typescript-eslint/explicit-module-boundary-types': 'error',
    },
  },
  {
    files: [...HEADLESS, 'src/markdown/**'],
    ignores: ['src/markdown/styles.ts'],
    rules: { 'no-restricted-imports': ['error', { patterns: ['lit', 'lit-html', '@lit/*', 'react-dom'] }] },
  },
  {
    files: HEADLESS,
    ignores: ['src/storage/**'],
    rules: { 'no-restricted-globals': ['error', ...domGlobals] },
  },
  {
    // Chai asserts through getters, and tests hand the product values that its types forbid.
    files: ['test/**'],
    rules: { '@typescript-eslint/no-unused-expressions': 'off', '@typescript-eslint/no-explicit-any': 'off' },
  },
);
