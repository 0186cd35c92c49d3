// A circle of imports, even of types alone, leaves a reader with no file to start from.
import fs from 'node:fs';
import path from 'node:path';

function importsIn(folder) {
  const files = fs
    .readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.tsx?$/.test(name));
  const importsOf = (file) =>
    [...fs.readFileSync(path.join(folder, file), 'utf8').matchAll(/(?:from |import\()'(\.[^']+)'/g)].map(
      ([, target]) =>
        ['.ts', '.tsx', '/index.ts']
          .map((ending) => path.join(path.dirname(file), target) + ending)
          .find((name) => files.includes(name)),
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

test('the source has no circle of imports', () => {
  const imports = importsIn('src');
  expect(circlesIn(imports)).toEqual([]);

  imports.get('model/text.ts').push('cli/index.ts');
  expect(circlesIn(imports)).not.toEqual([]);
});
