const pending = [];

/** Runs `step` when the test or the tool ends, last registered first. */
export const afterwards = (step) => void pending.push(step);

export async function cleanUp() {
  while (pending.length > 0) await pending.pop()();
}
