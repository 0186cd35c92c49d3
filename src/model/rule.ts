// The user's rules about which sessions to mute or count. A rule finds its session by id, and `name` is only for
// display.
import type { Row } from './row';
import { printable } from './text';

export type Rule = { host: string | null } & (
  | { kind: 'mute-turn'; sessionId: string; name: string; at: number; turnBeganAt?: number }
  | { kind: 'mute-session'; sessionId: string; name: string }
  /** Both kinds cover everything under the folder. `count-folder` makes the scripted runs there count. */
  | { kind: 'mute-folder' | 'count-folder'; folder: string }
);

export function ruleFor(kind: Rule['kind'], { session, turnBeganAt }: Row, now: number): Rule {
  const { id, title, cwd, host } = session;
  if (kind === 'mute-turn') return { kind, host, sessionId: id, name: title, at: now, turnBeganAt };
  return kind === 'mute-session' ? { kind, host, sessionId: id, name: title } : { kind, host, folder: cwd };
}

export function ruleInWords(rule: Rule): string {
  const host = rule.host ? ` on ${rule.host}` : '';
  if ('folder' in rule) {
    const verb = rule.kind === 'mute-folder' ? 'Mute' : 'Count scripted runs in';
    return printable(`${verb} ${rule.folder}${host}`);
  }
  return printable(`Mute ${rule.name}${host}${rule.kind === 'mute-turn' ? ' until its next turn' : ''}`);
}
