/** A source whose rows the test sets. */
export function madeUpSource(name) {
  let [rows, onChange] = [[], () => undefined];
  return {
    start: (listener) => (onChange = listener),
    report: () => ({ rows }),
    settled: async () => undefined,
    stop: jest.fn(),
    refresh: jest.fn(),
    wake: jest.fn(),
    goTo: jest.fn(async () => ({ moved: true })),
    markRead: jest.fn(async () => undefined),

    /** Each item holds the fields of a session, and its concerns. */
    give(...items) {
      rows = items.map(({ concerns = [], ...fields }) => ({
        session: {
          key: `${name}:${fields.id}`,
          attended: true,
          reachable: true,
          requests: [],
          title: name,
          project: name,
          ...fields,
        },
        place: { cwd: '' },
        concerns,
        reviewAt: Infinity,
      }));
      onChange();
    },
  };
}
