// A row is the user's thread, together with its subagents and side chats.
import { buildRow } from '../../model/build-row';
import type { Place } from '../../model/place';
import type { Row } from '../../model/row';
import { attachCommand } from '../program';
import { activityOf, glancedAt } from './activity';
import { unlessDefault, type Checkouts } from './identity';
import type { Listed } from './listing';
import { CODEX } from './program';
import { captionOf, type Request } from './requests/requests';
import { restrictionsOf } from './restrictions';
import { isInternal } from './rollout/rollout';
import { cwdOf, isInApp, isScripted, runningTurn, type Thread } from './thread';

/** The desktop app kept its bundle id when it was renamed. */
const DESKTOP_APP = { name: 'Codex', bundleId: 'com.openai.codex' };

/** A row, with what the source needs to act on it. */
export interface CodexRow extends Row, Listed {
  requests: Request[];
}

export interface RowFacts {
  family: Thread[];
  requests: Request[];
  checkouts: Checkouts;
  /** When this monitor began to follow Codex. */
  startedAt: number;
}

export function codexRow(
  listed: Listed,
  { family, requests: asked, checkouts, startedAt }: RowFacts,
): CodexRow {
  const { thread, terminals, key, leavesAt } = listed;
  // Two terminals can show one thread, and a request's id must differ between their rows.
  const requests = asked
    .map((request) => ({ ...request, id: `${key}-${request.id}` }))
    .sort((a, b) => a.at - b.at);
  const cwd = cwdOf(thread) ?? terminals.at(-1)?.cwd ?? '';
  const checkout = checkouts.of(thread, cwd);
  const { header, settings, context, turn } = thread.rollout;

  const row = buildRow({
    agent: CODEX,
    id: thread.id,
    key,
    title: thread.title,
    repository: checkout.repository,
    branch: checkout.branch ?? header?.git?.branch,
    worktree: checkout.worktree,
    model: settings?.model,
    context,
    place: {
      cwd,
      projectFolder: checkout.repository,
      configDir: unlessDefault(thread.home),
      ...whereToFind(listed),
    },
    activity: { ...activityOf(thread, family, requests), reviewAt: leavesAt },
    attended: !isScripted(thread),
    requests: requests.map((request) => ({
      id: request.id,
      kind: request.kind,
      caption: captionOf(request),
    })),
    subagents: family
      .filter((member) => isInternal(member.rollout) && runningTurn(member))
      .map(({ id, rollout: { header } }) => ({
        id,
        type: header?.agent_role ?? header?.agent_nickname,
        name: header?.agent_path?.split('/').at(-1),
      })),
    turnBeganAt: turn?.beganAt,
    glancedAt: glancedAt(thread),
    formerIds: thread.note?.formerIds,
    restrictions: restrictionsOf(thread.rollout, thread.note?.restrictions),
  });
  // The first rows come a moment after the monitor's launch, and what was there by then must raise no alert.
  const alertCauses = row.alertCauses.map((cause) => ({ ...cause, isOld: cause.at < startedAt }));
  return { ...listed, ...row, alertCauses, requests };
}

function whereToFind({ thread, terminals, pid }: Listed): Partial<Place> {
  const { id, home, server, rollout } = thread;
  if (terminals.length > 0) return { pid };
  if (isScripted(thread)) return { pid: server?.pid };
  if (!isInApp(thread)) return { job: { id, attachCommand: attachCommand(CODEX, id, unlessDefault(home)) } };
  // Codex refuses to resume a thread that an app holds, so the app is the only place to go.
  if (server?.isDesktopApp) return { app: { ...DESKTOP_APP, link: `codex://threads/${id}` } };
  return rollout.header?.originator === 'codex_vscode' && server?.role === 'app'
    ? { pid: server.pid, isInEditor: true }
    : {};
}
