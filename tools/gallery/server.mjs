// Builds the gallery in memory and serves it on this machine only.
import { context } from 'esbuild';

export async function serveGallery() {
  const builder = await context({
    entryPoints: [
      ...['index.html', 'index.ts', 'scene.html', 'scene.ts', 'desktop.html', 'desktop.ts'].map(
        (file) => `tools/gallery/${file}`,
      ),
      { in: 'src/renderer/syntax/worker.ts', out: 'syntax-worker' },
    ],
    loader: { '.html': 'copy' },
    bundle: true,
    outdir: '.cache/gallery',
    write: false,
  });
  const { port } = await builder.serve({ host: '127.0.0.1' });
  return { builder, address: `http://127.0.0.1:${port}/` };
}

if (process.argv[1] === import.meta.filename) {
  const { builder, address } = await serveGallery();
  await builder.watch();
  console.log(`The gallery is at ${address} and reloads when you save. Ctrl-C ends it.`);
}
