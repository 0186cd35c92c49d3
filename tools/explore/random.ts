// Choices that depend on nothing but a seed.
import { createHash } from 'node:crypto';

/** The same `names`, such as a seed and a step's number, always give the same choices. */
export function randomFor(...names) {
  let draws = 0;
  const fraction = () => createHash('sha256').update(`${names}:${draws++}`).digest().readUInt32BE() / 2 ** 32;
  const between = (least, most) => least + Math.floor(fraction() * (most - least + 1));

  /** Picks one of `items`, each as often as its `weight` says. */
  function weighted(items) {
    let left = fraction() * items.reduce((sum, { weight }) => sum + weight, 0);
    return items.find(({ weight }) => (left -= weight) < 0);
  }

  return { between, weighted, chance: (share) => fraction() < share };
}

/** The rows of a table whose keys are their names. */
export const rowsOf = (table) => Object.entries(table).map(([name, row]) => ({ name, ...row }));
