// Reads a session's latest turn from its transcript and its subagents' transcripts.
import fs from 'node:fs';
import path from 'node:path';
import type { ReplySummary } from '../../../model/reply-summary';
import type { TurnRecord } from '../../../model/turn';
import { findAnswer } from '../../../model/turn-answer';
import { buildTurn, type FoundStep } from '../../turn/build-turn';
import { endOfOutput, MOST_TURN_BYTES, type SessionActivity } from '../../turn/reading';
import { readSubagentName } from '../formats/subagent-name';
import { messagesFromEnd, type Message, type Rewind } from '../formats/transcript-end';
import { wholeTextOf } from '../formats/transcript-line';
import { isSubagentTranscript } from '../formats/transcript-path';
import { classifyUserLine, type UserLine } from './line-kinds';
import { StepCollector, timeOf } from './step-collector';

export interface TurnSource extends SessionActivity {
  transcriptFile: string;
  cwd: string;
  rewind?: Rewind;
}

interface MainTranscript {
  id?: string;
  prompt?: string;
  /** The API error that ended the turn. */
  error?: string;
  /** The times of the turn's first and last lines. */
  beganAt: number;
  lastLineAt: number;
}

const stepId = (line: Message): string => line.uuid ?? `${line.offset}`;

const statOf = (file: string): Promise<fs.Stats | undefined> => fs.promises.stat(file).catch(() => undefined);

export async function listSubagentTranscripts(transcriptFile: string): Promise<string[]> {
  if (!transcriptFile) return [];
  const folder = path.join(transcriptFile.replace(/\.jsonl$/, ''), 'subagents');
  const names = await fs.promises.readdir(folder, { recursive: true }).catch(() => []);
  return names
    .map((name) => path.join(folder, name))
    .filter((file) => file.endsWith('.jsonl') && isSubagentTranscript(file));
}

export async function readTurnRecord(source: TurnSource): Promise<TurnRecord & { error?: string }> {
  const { transcriptFile, cwd, rewind } = source;
  const collector = new StepCollector(source, cwd);
  const { id, prompt, error, beganAt, lastLineAt } = await readMainTranscript(source, collector);
  let isCut = prompt === undefined && ((await statOf(transcriptFile))?.size ?? 0) > MOST_TURN_BYTES;
  // What subagents did after the point that a rewind went back to is no part of this turn.
  const period = { from: beganAt, to: rewind ? lastLineAt : Infinity };
  for (const file of await listSubagentTranscripts(transcriptFile)) {
    const stat = await statOf(file);
    if (!stat || stat.mtimeMs < beganAt) continue;
    const hasReachedStart = await readSubagentTranscript(file, period, collector);
    isCut ||= !hasReachedStart && stat.size > MOST_TURN_BYTES;
  }
  const steps = withoutPlanFiles(collector.steps, transcriptFile);
  return { ...(await buildTurn({ id, prompt, steps, isCut }, cwd)), error };
}

/** Claude Code drafts a plan in a file of its own, beside its `projects` folder. That is no change to the user's files. */
function withoutPlanFiles(steps: FoundStep[], transcriptFile: string): FoundStep[] {
  const plans = path.join(transcriptFile, '../../../plans');
  return steps.filter(({ edits = [] }) => !edits.some((edit) => path.dirname(edit.path) === plans));
}

/** The answer of the turn that a rewind went back to. */
export async function readAnswer(transcriptFile: string, rewind: Rewind): Promise<ReplySummary | undefined> {
  const source: TurnSource = {
    transcriptFile,
    rewind,
    cwd: '',
    openCall: 'unknown',
    backgroundRunsSince: Infinity,
  };
  const collector = new StepCollector(source, '');
  await readMainTranscript(source, collector);
  return findAnswer(collector.steps.map(({ step }) => step));
}

async function readMainTranscript(source: TurnSource, collector: StepCollector): Promise<MainTranscript> {
  const found: MainTranscript = { beganAt: Infinity, lastLineAt: 0 };
  let hasAgentGoneOn = false;
  /** What the line after the present one is, unless that line is the agent's. */
  let next: UserLine | undefined;
  for await (const line of messagesFromEnd(source.transcriptFile, source.rewind, MOST_TURN_BYTES)) {
    const id = stepId(line);
    found.beganAt = timeOf(line) || found.beganAt;
    found.lastLineAt ||= timeOf(line);
    if (line.type === 'assistant') {
      const text = wholeTextOf(line);
      await collector.addCalls(line);
      if (line.isApiErrorMessage && !hasAgentGoneOn) found.error = text;
      else if (line.isApiErrorMessage) collector.add(line, { type: 'event', id, text });
      else if (text.trim() && line.message?.model !== '<synthetic>')
        collector.add(line, { type: 'agent', id, text });
      hasAgentGoneOn ||= line.isApiErrorMessage === true || line.message?.model !== '<synthetic>';
      next = undefined;
      continue;
    }

    collector.noteEndings(line);
    const user = classifyUserLine(line);
    const { kind, text } = user;
    if (user.kind === 'event') collector.add(line, { type: 'event', id, text, wakeUp: user.wakeUp });
    if (kind === 'sent-mid-turn') collector.add(line, { type: 'user', id, text });
    if (kind === 'prompt') return { ...found, id, prompt: text };
    if (kind === 'shell') {
      // Claude Code records no exit status for the user's own command.
      const output = endOfOutput(next?.kind === 'shell-output' ? next.text : '');
      collector.add(line, {
        type: 'call',
        id,
        kind: 'command',
        subject: text,
        outcome: 'unknown',
        ...output,
      });
      return { ...found, id, prompt: `!${text}` };
    }
    if (user.kind === 'slash-command') {
      const hasReachedAgent = next ? next.kind === 'other' && !next.text.startsWith('<') : hasAgentGoneOn;
      if (user.beginsTurn || hasReachedAgent) return { ...found, id, prompt: text };
    }
    next = user;
  }
  return found;
}

/** Adds the calls that a subagent made in the period. Returns whether any of its lines came before the period. */
async function readSubagentTranscript(
  file: string,
  period: { from: number; to: number },
  collector: StepCollector,
): Promise<boolean> {
  const name = (await readSubagentName(file)) ?? 'Subagent';
  for await (const line of messagesFromEnd(file, undefined, MOST_TURN_BYTES)) {
    if (timeOf(line) < period.from) return true;
    if (timeOf(line) > period.to) continue;
    if (line.type === 'user') collector.noteEndings(line);
    else await collector.addCalls(line, name);
  }
  return false;
}
