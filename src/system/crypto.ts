// Loading node:crypto takes a tenth of a hook's run, and only a permission request needs it. So it is loaded here,
// at its first use, and code that the hook bundles must not import it directly.
import type * as NodeCrypto from 'node:crypto';

// eslint-disable-next-line @typescript-eslint/no-require-imports -- an import would be loaded at the start
const loadCrypto = (): typeof NodeCrypto => require('node:crypto') as typeof NodeCrypto;

/** Twelve random hexadecimal digits. */
export const randomId = (): string => loadCrypto().randomBytes(6).toString('hex');

/** The first twelve hexadecimal digits of the SHA-256 of all the parts. */
export function shortHash(...parts: (string | Buffer)[]): string {
  const hash = loadCrypto().createHash('sha256');
  for (const part of parts) hash.update(part);
  return hash.digest('hex').slice(0, 12);
}
