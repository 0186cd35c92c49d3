// The top of the pane, which names the session, shows its model and cost, and has the buttons for leaving the pane.
import type { VNode } from 'preact';
import { groupOf } from '../../model/list-order';
import { elapsed, hasSeveralAgents } from '../../model/wording';
import { textDirection } from '../direction';
import { Icon, IconButton } from '../icons';
import { commandInWords } from '../keys/press';
import { colorState, costsInWords, modelInWords } from '../list/row-text';
import type { PaneProps } from '../state/page';

export function Header({ page, pane, now }: PaneProps & { now: number }): VNode {
  const { session, requests, requestId, isNext } = pane;
  const { key, title, host, project, worktree, branch, cwd, agent } = session;
  const { snapshot, agents, isMac, home } = page.view;
  const agentName = hasSeveralAgents(snapshot.sessions) && agents.find(({ id }) => id === agent)?.name;
  const folder = !host && cwd.startsWith(`${home}/`) ? `~${cwd.slice(home.length)}` : cwd;
  const requestNumber = requests.findIndex(({ id }) => id === requestId) + 1;
  return (
    <header data-state={colorState(session)}>
      <IconButton icon="back" label="Back to sessions" onClick={() => page.change(() => page.closePane())} />
      <h1 id="pane-title">
        <Icon name={groupOf(session)} />
        {isNext && <span class="next">Next: </span>}
        <bdi dir={textDirection(title)}>{title}</bdi>
      </h1>
      <div class="tools">
        {requests.length > 1 && requestNumber > 0 && (
          <button
            class="link"
            title="Show its next request"
            onClick={() => page.change(() => pane.showNextRequest())}
          >
            {requestNumber} of {requests.length}
          </button>
        )}
        <span class="elapsed" aria-hidden="true">
          {elapsed(session.since, now)}
        </span>
        <StepButton page={page} pane={pane} direction={-1} />
        <StepButton page={page} pane={pane} direction={1} />
        <IconButton
          id="more"
          icon="more"
          label="More"
          onClick={() => page.leave('showRowMenu', key, page.screen.reveal('more'))}
        />
        {/* A double click on a row's arrow puts its second click on this button, so second clicks are ignored. */}
        <button class="push" onClick={({ detail }) => detail < 2 && page.leave('goTo', key)}>
          Go There
          <kbd aria-hidden="true">{commandInWords('O', isMac)}</kbd>
        </button>
      </div>
      <div class="facts">
        <Facts
          id="pane-place"
          parts={[agentName, host, project, worktree !== branch && worktree, branch, folder]}
        />
        <Facts id="pane-usage" parts={[...modelInWords(session).reverse(), ...costsInWords(session, now)]} />
      </div>
    </header>
  );
}

const Facts = ({ id, parts }: { id: string; parts: (string | false | null | undefined)[] }): VNode => (
  <p id={id}>
    {parts.filter(Boolean).map((part, index) => (
      <bdi key={index}>{part}</bdi>
    ))}
  </p>
);

const STEPS = {
  [-1]: { label: 'Previous session', icon: 'up', onMac: '⌥⌘↑', elsewhere: 'Ctrl+PageUp' },
  [1]: { label: 'Next session', icon: 'down', onMac: '⌥⌘↓', elsewhere: 'Ctrl+PageDown' },
} as const;

function StepButton({ page, direction }: PaneProps & { direction: -1 | 1 }): VNode {
  const { label, icon, onMac, elsewhere } = STEPS[direction];
  return (
    <button
      class="icon-button"
      title={`${label} (${page.view.isMac ? onMac : elsewhere})`}
      aria-label={label}
      aria-disabled={!page.neighbour(direction)}
      onClick={() => page.change(() => page.step(direction))}
    >
      <Icon name={icon} />
    </button>
  );
}
