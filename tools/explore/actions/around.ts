// What happens to ccperch itself, and to the network.
import { lastingFault } from '../settle';

export const AROUND_THE_SESSIONS = {
  'restart the monitor': {
    weight: 4,
    when: () => true,
    async do({ monitor, sessions }) {
      await monitor.stop();
      await monitor.start();
      for (const session of sessions) session.expectNoNewAlert();
    },
  },
  'drop the link': {
    weight: 3,
    when: ({ host, isLinkUp }) => host && isLinkUp,
    async do(world) {
      await world.host.stop();
      world.isLinkUp = false;
      // A dialog that was announced before is not announced again when the link is back.
      for (const session of world.sessions) if (session.options.isRemote) session.expectNoNewAlert();
    },
  },
  'bring the link back': {
    weight: 25,
    when: ({ isLinkUp }) => !isLinkUp,
    async do(world) {
      await world.host.start();
      world.isLinkUp = true;
      // ccperch tries to reconnect at intervals of up to 30 s. The checks say so if that has still not worked.
      await lastingFault(() => world.monitor.snapshot.remotes.some(({ connected }) => !connected));
      for (const session of world.sessions) session.doneUnseen = [];
    },
  },
};
