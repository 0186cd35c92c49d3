// The long texts in the pictures.

export const REPLY_WITH_TABLE = `The slow query is the lookup of search terms. The last release wrapped \`term\` in \`lower()\`, so **the index is no longer used**.

| Query | Before | Now | With the new index |
| --- | --: | --: | --: |
| One term | 4 ms | 1,840 ms | 3 ms |
| Three terms and a filter | 11 ms | 5,310 ms | 9 ms |
| Suggestions | 2 ms | 2 ms | 2 ms |

I added a migration:

\`\`\`sql
CREATE INDEX CONCURRENTLY idx_terms_lower ON terms (lower(term));
\`\`\`

It has not been run in production. See [indexes on expressions](https://www.postgresql.org/docs/current/indexes-expressional.html).`;

const steps = (...texts) => texts.map((text, index) => `${index + 1}. ${text}`).join('\n');

export const LONG_PLAN = `# Keep the basket through a login

The login handler starts a new session, and the basket is stored under the old session's id. It should move with the user.

## The session

${steps(
  'Read the basket in `src/auth/login.ts` **before** the session is renewed.',
  'Merge it with the basket that the account already has:\n   - the same item keeps the larger quantity\n   - an item that is sold out is dropped, with a notice',
  'Delete the old entry, so that a shared computer shows nothing of it.',
)}

\`\`\`ts
const basket = await baskets.take(request.session.id);
await request.session.renew();
await baskets.merge(user.id, basket);
\`\`\`

## The redirect

${steps(
  'Carry the page in `?next=`, and accept only paths on this site.',
  'Go to `/basket` when there is none.',
  'Remove the `returnTo` cookie, which nothing else reads.',
)}

> The mobile app uses the same endpoint, and must keep getting JSON.

<!-- Ask before changing the cookie's name. -->

## Tests

- [x] A guest's basket survives a login
- [ ] Two baskets merge
- [ ] \`?next=//other.example\` is refused

## Rollout

${steps('Deploy behind the `merge-baskets` flag.', 'Watch the rate of empty baskets for a day.', 'Remove the flag.')}
`;

/** Each line starts with its sign. */
export const LIMITER_DIFF = ['search', 'orders', 'invoices', 'exports', 'uploads', 'reports']
  .flatMap((route) => [
    ` /** The limit for /${route}. */`,
    ` export function ${route}Limit(request: Request): Decision {`,
    '-  return take(request.address, 100);',
    `+  return buckets.for('${route}', request.apiKey ?? request.address, { burst: request.plan.burst }).take();`,
    ' }',
    ' ',
  ])
  .map((line, index, all) => ({
    sign: line[0],
    number: all.slice(0, index + 1).filter(([sign]) => sign !== (line[0] === '-' ? '+' : '-')).length,
    text: line.slice(1),
  }));
