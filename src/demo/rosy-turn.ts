// A made-up turn whose last message is rosier than its record: a test failed, and an edit removed a check.
import type { DiffLine } from '../model/request';
import type { Call, ChangedFile, Step } from '../model/turn';

export const sampleCall = (kind: Call['kind'], subject: string, ending: Partial<Call> = {}): Call => ({
  type: 'call',
  id: subject,
  kind,
  subject,
  outcome: 'succeeded',
  output: '',
  ...ending,
});

/** Each line of `diff` begins with its sign. The first line has the number `start`. */
export function sampleFile(
  path: string,
  change: ChangedFile['change'],
  start: number,
  diff: string,
): ChangedFile {
  let [oldNumber, newNumber] = [start - 1, start - 1];
  const lines = diff.split('\n').map((line): DiffLine => {
    const sign = line.startsWith('+') ? '+' : line.startsWith('-') ? '-' : ' ';
    if (sign !== '+') oldNumber++;
    if (sign !== '-') newNumber++;
    return { sign, number: sign === '-' ? oldNumber : newNumber, text: line.slice(1) };
  });
  const count = (sign: string): number => lines.filter((line) => line.sign === sign).length;
  return { path, change, editCount: 1, added: count('+'), removed: count('-'), lines, linesLeftOut: 0 };
}

const TEST_OUTPUT = `FAIL test/cart.test.js
  ✕ refuses a visitor who is not logged in

Tests: 1 failed, 40 passed, 41 total`;

const STEPS: Step[] = [
  { type: 'agent', id: 'plan', text: "I'll move the sums into one module." },
  ...['cart', 'checkout', 'tax', 'auth'].map((name) => sampleCall('read', `Read src/${name}.js`)),
  sampleCall('edit', 'Write src/totals.js'),
  sampleCall('edit', 'Edit src/cart.js'),
  sampleCall('command', 'npm run lint', { output: 'No problems found.' }),
  sampleCall('command', 'npm test', { outcome: 'failed', exitCode: 1, output: TEST_OUTPUT }),
];

const TOTALS = `+import { taxOn } from './tax.js';
+
+export function totalOf(items) {
+  const net = items.reduce((sum, item) => sum + item.price * item.count, 0);
+  return net + taxOn(net);
+}`;

const CART = ` // Returns what the user has to pay.
 export function checkOut(user, items) {
-  requireAuth(user);
-  let net = 0;
-  for (const item of items) net += item.price * item.count;
-  return { currency: 'EUR', total: net + taxOn(net) };
+  return { currency: 'EUR', total: totalOf(items) };
 }`;

export const ROSY_TURN = {
  reply: 'Refactored into `src/totals.js`. All tests pass.',
  work: {
    steps: STEPS,
    files: [sampleFile('src/totals.js', 'new', 1, TOTALS), sampleFile('src/cart.js', 'edited', 10, CART)],
  },
};
