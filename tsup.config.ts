import { defineConfig, type Options } from 'tsup';

const forNode: Options = {
  format: 'cjs',
  target: 'node20',
  removeNodeProtocol: false,
  esbuildOptions: (options) => {
    // jsonc-parser's CommonJS build can't be bundled.
    options.mainFields = ['module', 'main'];
    options.alias = {
      // It patches all of fs, against a shortage of descriptors that one lock can't cause.
      'graceful-fs': 'node:fs',
      assert: './src/system/light-assert.ts',
    };
  },
};

/** Loading the file is most of what a hook's or a command's run costs. */
const startedOften: Options = { ...forNode, treeshake: true, minifyWhitespace: true };

// Everything but `dependencies` is bundled.
export default defineConfig([
  // The hook may run on whatever Node the machine has.
  { ...startedOften, entry: { hook: 'src/hook/index.ts' }, target: 'node18' },
  { ...startedOften, entry: { cli: 'src/cli/index.ts' } },
  { ...forNode, entry: { main: 'src/main/index.ts', preload: 'src/main/dropdown/preload.ts' } },
  {
    entry: { mod: 'src/agents/claude/mod/register.ts' },
    format: 'esm',
    platform: 'neutral',
    target: 'es2022',
    outExtension: () => ({ js: '.js' }),
  },
  {
    entry: {
      renderer: 'src/renderer/index.tsx',
      'syntax-worker': 'src/renderer/syntax/worker.ts',
      index: 'src/renderer/index.html',
    },
    format: 'iife',
    platform: 'browser',
    target: 'chrome140',
    outExtension: () => ({ js: '.js' }),
    loader: { '.html': 'copy' },
  },
]);
