import { ACTIONS } from '../../src/model/actions';
import type { Source } from '../../src/agents/source';
import { sessionWith } from '../main/samples';

/** A source whose rows the test sets. It has the whole interface, with a spy for each row of the table. */
export function madeUpSource(name) {
  let [rows, onChange] = [[], () => undefined];
  const spyOn = ([action, { whenGone }]) => [action, jest.fn(async () => whenGone)];
  const source = {
    start: (listener) => (onChange = listener),
    report: () => ({ rows }),
    settled: async () => undefined,
    stop: jest.fn(),
    refresh: jest.fn(),
    wake: jest.fn(),
    hasSession: (id) => rows.some(({ session }) => session.id === id),
    tabsOf: jest.fn(async () => ({})),
    actions: {
      ...Object.fromEntries(Object.entries(ACTIONS).map(spyOn)),
      goTo: jest.fn(async () => ({ moved: true })),
    },
  } satisfies Source;

  /** Each item holds the fields of a session, its alert causes, and whether it is in front. */
  function give(...items) {
    rows = items.map(({ alertCauses = [], isInFront = false, ...fields }) => ({
      session: sessionWith({ key: `${name}:${fields.id}`, title: name, project: name, ...fields }),
      place: { cwd: '' },
      alertCauses,
      reviewAt: Infinity,
      turnBeganAt: 0,
      isInFront,
      glancedAt: 0,
    }));
    onChange();
  }
  return { ...source, give };
}
