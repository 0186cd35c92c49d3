/** A thread on a terminal, if it is known which. */
interface Seat {
  thread: { id: string };
  pid?: number;
}

type Keyed = Seat & { session: { key: string } };

/** A row keeps its key when its terminal turns to another thread, and when its thread outlives its terminal. */
export function keysFor(seats: readonly Seat[], previous: readonly Keyed[]): Map<Seat, string> {
  const keys = new Map<Seat, string>();
  const keysOf = (rows: readonly Keyed[]): string[] => rows.map(({ session }) => session.key);
  const choices = [
    ({ pid }: Seat) => keysOf(previous.filter((row) => pid && row.pid === pid)),
    ({ thread }: Seat) => keysOf(previous.filter((row) => row.thread.id === thread.id)),
    ({ pid, thread }: Seat) => [`codex-${pid ?? thread.id}`, `codex-${pid ?? 0}-${thread.id}-${keys.size}`],
  ];
  for (const choice of choices) {
    for (const each of seats.filter((each) => !keys.has(each))) {
      const key = choice(each).find((key) => ![...keys.values()].includes(key));
      if (key) keys.set(each, key);
    }
  }
  return keys;
}
