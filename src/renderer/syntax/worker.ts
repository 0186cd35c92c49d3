// Finds the colours of code. This runs as a worker, from a bundle of its own, so that the page never loads the
// grammars and is never held up by them.
import { common, createLowlight } from 'lowlight';
import type { ColouredLine, ColourRequest, ColourResponse } from './colours';

const lowlight = createLowlight(common);

type Tree = ReturnType<typeof lowlight.highlight>;

function colourLines(code: string, language: string): ColouredLine[] {
  const lines: ColouredLine[] = [[]];
  function visit(nodes: Tree['children'], kind?: string): void {
    for (const node of nodes) {
      if (node.type === 'element') visit(node.children, String(node.properties.className).split(',')[0]);
      if (node.type !== 'text') continue;
      for (const [index, text] of node.value.split('\n').entries()) {
        if (index > 0) lines.push([]);
        if (text) lines.at(-1)?.push({ text, kind });
      }
    }
  }
  visit(lowlight.highlight(language, code, { prefix: 'syntax-' }).children);
  return lines;
}

addEventListener('message', ({ data: { id, code, language } }: MessageEvent<ColourRequest>) => {
  const lines = lowlight.registered(language) ? colourLines(code, language) : [];
  postMessage({ id, lines } satisfies ColourResponse);
});
