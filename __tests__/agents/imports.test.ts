// A circle of imports, even of types alone, leaves a reader with no file to start from.
import fs from 'node:fs';
import path from 'node:path';

function importsIn(folder) {
  const files = fs
    .readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.ts'));
  const importsOf = (file) =>
    [...fs.readFileSync(path.join(folder, file), 'utf8').matchAll(/(?:from |import\()'(\.[^']+)'/g)].map(
      ([, target]) => `${path.join(path.dirname(file), target)}.ts`,
    );
  return new Map(files.map((file) => [file, importsOf(file)]));
}

/** Each circle as the files along it. */
function circlesIn(imports) {
  const [circles, done] = [[], new Set()];
  function visit(file, way) {
    if (way.includes(file)) return circles.push(way.slice(way.indexOf(file)));
    if (done.has(file)) return;
    for (const next of imports.get(file) ?? []) visit(next, [...way, file]);
    done.add(file);
  }
  for (const file of imports.keys()) visit(file, []);
  return circles;
}

test('the sources have no circle of imports', () => {
  const imports = importsIn('src/agents/claude/state');
  expect(circlesIn(imports)).toEqual([]);

  imports.get('history.ts').push('timeline.ts');
  expect(circlesIn(imports)).not.toEqual([]);
});
