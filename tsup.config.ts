import { defineConfig, type Options } from 'tsup';

const forNode: Options = {
  format: 'cjs',
  target: 'node20',
  removeNodeProtocol: false,
  // jsonc-parser's CommonJS build can't be bundled.
  esbuildOptions: (options) => {
    options.mainFields = ['module', 'main'];
  },
};

// Everything but `dependencies` is bundled.
export default defineConfig([
  {
    ...forNode,
    entry: { hook: 'src/hook/index.ts' },
    // The hook may run on whatever Node the machine has.
    target: 'node18',
    // Every event pays for the loading of this file.
    treeshake: true,
    minifyWhitespace: true,
    esbuildOptions: (options) => {
      options.alias = {
        // It patches all of fs, against a shortage of descriptors that one lock can't cause.
        'graceful-fs': 'node:fs',
        assert: './src/hook/light-assert.ts',
      };
    },
  },
  {
    ...forNode,
    entry: { cli: 'src/cli/index.ts', main: 'src/main/index.ts', preload: 'src/main/dropdown/preload.ts' },
  },
  {
    entry: { mod: 'src/mod/register.ts' },
    format: 'esm',
    platform: 'neutral',
    target: 'es2022',
    outExtension: () => ({ js: '.js' }),
  },
  {
    entry: { renderer: 'src/renderer/index.tsx', index: 'src/renderer/index.html' },
    format: 'iife',
    platform: 'browser',
    target: 'chrome140',
    outExtension: () => ({ js: '.js' }),
    loader: { '.html': 'copy' },
  },
]);
