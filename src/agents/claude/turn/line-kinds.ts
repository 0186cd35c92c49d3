// Claude Code writes many things as if the user had said them. This file tells the user's input from the rest.
import type { WakeUp } from '../../../model/turn';
import { isToolResult, wholeTextOf, type TranscriptLine } from '../formats/transcript-line';
import { isWakeUp } from '../formats/wake-up';

export type UserLine =
  /** Input that begins a turn. `shell` is a command that the user ran with `!`. */
  | { kind: 'prompt' | 'shell'; text: string }
  /** A slash command. Without a recorded origin it may only have changed a setting, and begun no turn. */
  | { kind: 'slash-command'; text: string; beginsTurn: boolean }
  | { kind: 'sent-mid-turn'; text: string }
  | { kind: 'event'; text: string; wakeUp?: WakeUp }
  | { kind: 'shell-output' | 'slash-command-output' | 'other'; text: string };

/** True for what the user wrote to Claude, as opposed to a setting or a `!` command. */
export const isMessageFromUser = (line: UserLine): boolean =>
  line.kind === 'slash-command' ? line.beginsTurn : line.kind === 'prompt' || line.kind === 'sent-mid-turn';

/** True for what closes the turn's question: a message or a `!` command. */
export const isInput = (line: UserLine): boolean => isMessageFromUser(line) || line.kind === 'shell';

/** The text between `<name>` and `</name>`. */
export function tagText(text: string, name: string): string | undefined {
  const start = text.indexOf(`<${name}>`);
  const end = text.indexOf(`</${name}>`, start);
  return start >= 0 && end >= 0 ? text.slice(start + name.length + 2, end) : undefined;
}

const scheduled = (text: string): UserLine => ({
  kind: 'event',
  text: `Scheduled: ${text}`,
  wakeUp: 'other',
});

export function classifyUserLine(line: TranscriptLine): UserLine {
  const text = wholeTextOf(line);
  const origin = line.origin ?? line.attachment?.origin;
  const isFromUser = origin?.kind === 'human' || origin?.asUser === true;
  if (isToolResult(line)) return { kind: 'other', text };
  if (line.isCompactSummary) return { kind: 'event', text: 'The conversation was compacted.' };

  const command = text.startsWith('<command-') && tagText(text, 'command-name');
  if (command && !line.isMeta) {
    const typed = `${command} ${tagText(text, 'command-args') ?? ''}`.trim();
    if (line.turnOrigin === 'scheduled') return scheduled(typed);
    return { kind: 'slash-command', text: typed, beginsTurn: isFromUser };
  }
  const notTyped = isFromUser && !line.isMeta ? undefined : classifyNotTyped(line, text);
  if (notTyped) return notTyped;
  if (origin?.kind && !isFromUser) return { kind: 'event', text, wakeUp: 'other' };
  return { kind: line.attachment ? 'sent-mid-turn' : 'prompt', text };
}

function classifyNotTyped({ isMeta, turnOrigin }: TranscriptLine, text: string): UserLine | undefined {
  if (text.startsWith('[Request interrupted by user')) return { kind: 'event', text: 'You interrupted.' };
  if (isWakeUp(text)) {
    const summary = tagText(text, 'summary') ?? 'A message came from background work or a teammate.';
    return {
      kind: 'event',
      text: summary,
      wakeUp: summary.startsWith('Background command') ? 'command' : 'other',
    };
  }
  if (isMeta && text.startsWith('Stop hook feedback'))
    return { kind: 'event', text: text.replace(/\s+/g, ' '), wakeUp: 'hook' };
  if (turnOrigin === 'scheduled') return scheduled(text);
  if (text.startsWith('<bash-input>')) return { kind: 'shell', text: tagText(text, 'bash-input') ?? '' };
  if (text.startsWith('<bash-')) {
    const streams = ['bash-stdout', 'bash-stderr'].map((name) => tagText(text, name));
    return { kind: 'shell-output', text: streams.filter(Boolean).join('\n') };
  }
  if (/^<local-command-std/.test(text)) return { kind: 'slash-command-output', text };
  return isMeta || /^<(local-command-|system-reminder)/.test(text) ? { kind: 'other', text } : undefined;
}
