// The user's rules about what deserves their attention. Sessions go by id, and `name` is for showing the rule.
import type { Row } from './row';
import { printable } from './text';

export type Rule = { host: string | null } & (
  | { kind: 'mute-turn'; sessionId: string; name: string; at: number; turnBeganAt?: number }
  | { kind: 'mute-session'; sessionId: string; name: string }
  /** Both cover all that is under the folder. The second counts its scripted runs. */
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
