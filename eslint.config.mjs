import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const BASE = ['model', 'system'];
const FILES = [...BASE, 'protocol', 'claude'];
const CORE = [...FILES, 'terminals', 'settings', 'sources', 'monitor'];

/** What each folder of src/ may import from the others. */
const MAY_IMPORT = {
  model: [],
  system: [],
  protocol: BASE,
  claude: BASE,
  hook: FILES,
  mod: [],
  terminals: BASE,
  settings: FILES,
  sources: [...FILES, 'terminals', 'settings'],
  monitor: [...FILES, 'terminals', 'settings', 'sources'],
  main: CORE,
  cli: CORE,
  renderer: ['model'],
};

/** These run where there is no Node: in the page, or inside Claude Code. */
const WITHOUT_NODE = ['model', 'renderer', 'mod'];

const importRule = ([folder, allowed]) => {
  const forbidden = Object.keys(MAY_IMPORT).filter((other) => other !== folder && !allowed.includes(other));
  const patterns = [
    {
      regex: `^(\\.\\./)+(${forbidden.join('|')})/`,
      message: `src/${folder} may import only: ${allowed.join(', ') || 'itself'}.`,
      allowTypeImports: folder === 'mod',
    },
    folder !== 'main' && { regex: '^(electron|menubar)$', message: 'Only src/main uses Electron.' },
    WITHOUT_NODE.includes(folder) && { regex: '^node:', message: `src/${folder} runs without Node.` },
  ];
  return {
    files: [`src/${folder}/**`],
    ignores: ['**/*.{css,html,json}'],
    rules: { 'no-restricted-imports': ['error', { patterns: patterns.filter(Boolean) }] },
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
  {
    files: ['__tests__/**', 'tools/**'],
    languageOptions: { globals: { ...globals.jest, ...globals.browser } },
  },
);
