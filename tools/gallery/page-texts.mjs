// Prints, as JSON, the text of each named scene. It needs no browser, so `npm test` can check the gallery.
import { buildSync } from 'esbuild';
import { Window } from 'happy-dom';

const { outputFiles } = buildSync({
  entryPoints: [`${import.meta.dirname}/scene.ts`],
  bundle: true,
  loader: { '.css': 'empty' },
  write: false,
});

async function textOfScene(name) {
  const window = new Window({ url: `http://localhost/?name=${name}`, console });
  window.eval(outputFiles[0].text);
  // A scene waits only for promises, which have all settled by the next timer.
  await new Promise((resolve) => setTimeout(resolve));
  const text = window.document.body.textContent;
  await window.happyDOM.close();
  return text;
}

const texts = {};
for (const name of process.argv.slice(2)) texts[name] = await textOfScene(name);
console.log(JSON.stringify(texts));
