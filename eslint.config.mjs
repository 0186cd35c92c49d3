import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const CORE = ['protocol', 'monitor', 'settings', 'terminals'];

/** What each folder of src/ may import from the others. */
const MAY_IMPORT = {
  protocol: [],
  hook: ['protocol'],
  monitor: ['protocol'],
  settings: ['protocol'],
  terminals: ['protocol'],
  main: CORE,
  cli: CORE,
  renderer: ['monitor/snapshot$', 'monitor/wording$', 'protocol/text$'],
};

const importRule = ([folder, allowed]) => {
  const isRenderer = folder === 'renderer';
  const patterns = [
    {
      regex: `^\\.\\./(?!${[...allowed, '\\.\\./package\\.json$'].join('|')})`,
      message: `src/${folder} may import only: ${allowed.join(', ') || 'itself'}.`,
      allowTypeImports: isRenderer,
    },
    ...(folder === 'main'
      ? []
      : [{ regex: '^(electron|menubar)$', message: 'Only src/main uses Electron.' }]),
    ...(isRenderer ? [{ regex: '^node:', message: 'The renderer is sandboxed.' }] : []),
  ];
  return {
    files: [`src/${folder}/**`],
    ignores: ['**/*.{css,html}'],
    rules: { 'no-restricted-imports': ['error', { patterns }] },
  };
};

export default defineConfig(
  { ignores: ['dist', 'release', '.cache'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['src/**/*.{ts,tsx}'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  Object.entries(MAY_IMPORT).map(importRule),
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  { files: ['__tests__/**'], languageOptions: { globals: { ...globals.jest, ...globals.browser } } },
);
