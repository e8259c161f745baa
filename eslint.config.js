import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';
import { layers } from './scripts/lint/layers.js';
import { noImportCycles } from './scripts/lint/no-import-cycles.js';

const WITHOUT_DOM = [
  'src/{util,protocol,core,display,transports,storage,headless,testing,markdown/parse,adapters/react-native}/**',
];
const domGlobals = Object.keys(globals.browser).filter((name) => !(name in globals['shared-node-browser']));

export default defineConfig(
  globalIgnores(['**/dist', '**/.angular', '**/.next', '**/next-env.d.ts', 'test/fixtures']),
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
    // One step to a statement.
    files: ['{src,demo,scripts,bench}/**/*.{js,jsx,mjs,ts,tsx}'],
    rules: {
      'no-nested-ternary': 'error',
      'no-restricted-syntax': [
        'error',
        {
          selector: ':not(ExpressionStatement, ForStatement) > AssignmentExpression',
          message: 'Give this assignment a statement of its own.',
        },
        { selector: 'SequenceExpression', message: 'Write separate statements in place of the comma.' },
      ],
    },
  },
  {
    files: ['src/**'],
    plugins: { local: { rules: { layers, 'no-import-cycles': noImportCycles } } },
    rules: {
      'local/layers': 'error',
      'local/no-import-cycles': 'error',
      '@typescript-eslint/explicit-module-boundary-types': 'error',
    },
  },
  {
    files: WITHOUT_DOM,
    rules: { 'no-restricted-imports': ['error', { patterns: ['lit', 'lit-html', '@lit/*', 'react-dom'] }] },
  },
  {
    files: WITHOUT_DOM,
    ignores: ['src/storage/**', 'src/testing/dom/**'],
    rules: { 'no-restricted-globals': ['error', ...domGlobals] },
  },
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  {
    // Chai asserts through getters, and tests hand the product values that its types forbid.
    files: ['test/**'],
    rules: { '@typescript-eslint/no-unused-expressions': 'off', '@typescript-eslint/no-explicit-any': 'off' },
  },
);
