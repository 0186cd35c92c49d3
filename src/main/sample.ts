// Runs the sample request that the welcome card offers. The monitor never sees the sample, so it can't reach the icon,
// a banner or a command. While the sample is open the page is given no real session, so a key that is meant for the
// sample can't answer a real request.
import { randomUUID } from 'node:crypto';
import { perform, type Source } from '../agents/source';
import { createSampleSource } from '../demo';
import type { Row } from '../model/row';
import type { PageAct, SessionCommands } from '../model/view';
import type { Store } from './store';

const NO_TERMINAL = { text: 'This is a sample, so there is no session behind it.' };

export class SampleRequest {
  private source?: Source;

  constructor(private readonly store: Store) {
    // The sample ends when the list is closed, or is opened again for anything else.
    store.follow(({ sample, isOpen, lastOpen }) => {
      if (sample && !(isOpen && lastOpen.sessionKey === sample.key)) this.end();
    });
  }

  /** Opens the sample's pane. */
  start(): void {
    this.end();
    // The page remembers which requests it has answered, so each try has an id of its own.
    const id = randomUUID();
    this.source = createSampleSource(id);
    this.source.start(() => this.store.update({ sample: this.row?.session ?? null }));
    // The page opens a pane only for a session that it knows, so the session and the request to open it go together.
    const { count } = this.store.view.lastOpen;
    this.store.update({
      sample: this.row?.session ?? null,
      lastOpen: { count: count + 1, shows: 'sessions', sessionKey: id },
    });
  }

  /** Wraps the page's actions, so that they go to the sample while it is open. */
  wrapActions(act: PageAct): PageAct {
    return (name, key, input, shown) => {
      const { source, row } = this;
      if (!source || !row) return act(name, key, input, shown);
      return perform(key === row.session.key ? { source, row } : undefined, name, input);
    };
  }

  /** Wraps the commands that need a real session, so that they explain themselves for the sample. */
  wrapCommands(commands: SessionCommands): SessionCommands {
    const isSample = (key: string): boolean => key === this.store.view.sample?.key;
    const explain = (): void => this.store.update({ notice: NO_TERMINAL });
    return {
      ...commands,
      goTo: (key) => (isSample(key) ? explain() : commands.goTo(key)),
      showRowMenu: (key, at) => (isSample(key) ? explain() : commands.showRowMenu(key, at)),
    };
  }

  private get row(): Row | undefined {
    return this.source?.report(Date.now()).rows[0];
  }

  private end(): void {
    this.source?.stop();
    this.source = undefined;
    const { notice } = this.store.view;
    this.store.update({ sample: null, notice: notice === NO_TERMINAL ? null : notice });
  }
}
