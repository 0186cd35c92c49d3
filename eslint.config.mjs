import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const BASE = ['model', 'system'];
const AGENTS = [...BASE, 'terminals', 'settings', 'agents'];
const CORE = [...AGENTS, 'remote', 'monitor', 'banners'];

/** What each folder of src/ may import from the others. */
const MAY_IMPORT = {
  model: [],
  system: [],
  terminals: BASE,
  settings: BASE,
  agents: AGENTS,
  hook: AGENTS,
  remote: AGENTS,
  monitor: [...AGENTS, 'remote'],
  banners: [...AGENTS, 'remote', 'monitor'],
  demo: ['model', 'agents'],
  main: [...CORE, 'demo'],
  cli: [...CORE, 'demo'],
  renderer: ['model'],
};

/** These run where there is no Node: in the page, or inside Claude Code. */
const WITHOUT_NODE = ['model', 'renderer'];

/** Inside these folders, the neighbours that each must know nothing of. */
const STRANGERS = {
  'remote/client': 'host',
  'remote/host': 'client',
  'remote/wire': 'client|host',
  'agents/claude': 'codex',
  'agents/codex': 'claude',
};

const importRule = (place) => {
  const [folder] = place.split('/');
  const allowed = MAY_IMPORT[folder];
  const forbidden = Object.keys(MAY_IMPORT).filter((other) => other !== folder && !allowed.includes(other));
  const patterns = [
    {
      regex: `^(\\.\\./)+(${forbidden.join('|')})/`,
      message: `src/${folder} may import only: ${allowed.join(', ') || 'itself'}.`,
    },
    STRANGERS[place] && {
      regex: `^(\\.\\./)+(${STRANGERS[place]})/`,
      message: `src/${place} must not import: ${STRANGERS[place]}.`,
    },
    folder !== 'main' && { regex: '^(electron|menubar)$', message: 'Only src/main uses Electron.' },
    WITHOUT_NODE.includes(folder) && { regex: '^node:', message: `src/${folder} runs without Node.` },
  ];
  return {
    files: [`src/${place}/**`],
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
  Object.keys({ ...MAY_IMPORT, ...STRANGERS }).map(importRule),
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  {
    files: ['__tests__/**', 'tools/**'],
    languageOptions: { globals: { ...globals.jest, ...globals.browser } },
  },
);
