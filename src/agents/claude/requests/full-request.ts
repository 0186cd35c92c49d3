// An open request in full: who asks and why, what it would do, and how it can be answered. `listed` is the request's
// summary in the session list. `fact` is what the hook wrote about the request in the session's state file, and
// `stored` is the request's whole text, which has a file of its own.
import type { Mode } from '../../../model/answer';
import { leftToTerminal, type Approval, type FullRequest, type RequestSummary } from '../../../model/request';
import { oneLine, printable, printableBlock, printableProse } from '../../../model/text';
import { ASKED_WHILE_ANSWERING_WAS_OFF } from '../../../model/wording';
import { askRulesFor } from '../formats/ask-rules';
import { defaultConfigDir } from '../formats/config-dir';
import { modesOffered, suggestedRules } from '../formats/decision';
import { isScripted } from '../formats/registry';
import { requestKindOf, textAt } from '../formats/tool-input';
import { textBeforeCall } from '../formats/transcript-end';
import type { ClaudeRow } from '../source/rows';
import { isAnsweringOn } from '../store/answer-file';
import type { FactOf } from '../store/facts';
import { reasonFor, type StoredRequest } from '../store/request-file';
import { AskedCalls } from './asked-calls';
import type { Effect } from './effect';
import { sortReason } from './reasons';

/** A request whose whole text the hook stored, with what approving it would do to the files as they are now. */
export interface OpenRequest {
  /**
   * The request's token, which is a random name. If the file or plan that the request is about has changed since Claude
   * asked, its new fingerprint is appended, so that an answer to the old version does not match.
   */
  id: string;
  token: string;
  fact: FactOf<'request'>;
  stored: StoredRequest;
  fingerprint: string;
  effect: Effect;
}

const LONGEST_PREFACE = 4000;

const DESTINATIONS = new Map([
  ['session', 'this session only'],
  ['localSettings', '.claude/settings.local.json in this project'],
  ['projectSettings', '.claude/settings.json in this project'],
  ['userSettings', 'your settings.json, for every project'],
]);

const PLAN_LABELS: Record<Mode, string> = {
  ask: 'Approve, Ask Before Edits',
  'accept-edits': 'Approve, Accept Edits',
};

export async function fullRequestOf(
  row: ClaudeRow,
  listed: RequestSummary,
  request?: OpenRequest,
): Promise<FullRequest> {
  if (!request)
    return leftToTerminal(
      listed.kind,
      listed.summary,
      'Claude Code shows this request only in its terminal.',
    );
  const { fact, stored, effect } = request;
  const { name, type } = row.session.agents.find(({ id }) => id === fact.agent) ?? {};
  const asker = fact.agent ? (name ?? oneLine(`${type ?? 'subagent'} ${fact.agent.slice(0, 8)}`)) : null;
  if (stored.isTooLarge) return { ...leftToTerminal(listed.kind, listed.summary, TOO_LARGE), asker };

  const whyTerminal = whyTerminalOnly(row, listed, request);
  const { heading, parts, questions, warnings } = effect;
  const input = textAt(stored.input, 'command') ?? JSON.stringify(stored.input);
  const reason = sortReason(reasonFor(stored) ?? '', input);
  return {
    kind: listed.kind,
    asker,
    preface: await prefaceOf(row, request),
    heading,
    parts,
    questions,
    reasons: [...reason.reasons, ...(await askRulesInWords(row, stored))],
    warnings: [...reason.warnings, ...warnings],
    approvals: approvalsOf(stored),
    always: alwaysOf(stored),
    answering: listed.answerable ? 'ready' : whyTerminal ? 'terminal' : 'off',
    whyTerminal: whyTerminal ?? null,
  };
}

const TOO_LARGE = 'The request is larger than 1 MB, which is too large to show here.';

/** Why only the terminal can answer the request. Undefined when ccperch can, or could if answering were on. */
export function whyTerminalOnly(
  row: ClaudeRow,
  listed: RequestSummary,
  request: OpenRequest,
): string | undefined {
  const { fact, stored, effect } = request;
  if (listed.answerable) return undefined;
  if (stored.isTooLarge) return TOO_LARGE;
  if (effect.whyNoPreview) return effect.whyNoPreview;
  if (fact.agent) return "A subagent's request can be answered only in its own dialog.";
  if (listed.kind === 'other') return "An MCP server's form can be filled in only in Claude Code.";
  if (isScripted(row.place.entrypoint)) return 'A program runs this session, so that program has to answer.';
  if (!fact.canWait) return 'This release of Claude Code is too old to be answered from ccperch.';
  if (fact.waiterPid) return 'ccperch can no longer answer this request.';
  return isAnsweringOn() ? ASKED_WHILE_ANSWERING_WAS_OFF : undefined;
}

async function prefaceOf(row: ClaudeRow, { fact }: OpenRequest): Promise<string | null> {
  const calls = new AskedCalls(row, fact);
  const callIds = calls.now().map(({ id }) => id);
  const text = (await textBeforeCall(calls.file, callIds)).trim();
  return printableProse(text.length > LONGEST_PREFACE ? `…${text.slice(-LONGEST_PREFACE)}` : text) || null;
}

async function askRulesInWords({ place }: ClaudeRow, stored: StoredRequest): Promise<string[]> {
  const rules = await askRulesFor(stored, place.configDir ?? defaultConfigDir(), place.cwd);
  return rules.map((rule) => printableBlock(`Your rule ${rule} says to ask.`));
}

function approvalsOf(stored: StoredRequest): Approval[] {
  const kind = requestKindOf(stored.tool);
  const modes = modesOffered(stored);
  if (kind === 'tool')
    return [{ label: 'Allow' }, ...modes.map((mode) => ({ label: 'Allow Edits This Session', mode }))];
  return kind === 'plan' ? modes.map((mode) => ({ label: PLAN_LABELS[mode], mode })) : [];
}

function alwaysOf(stored: StoredRequest): FullRequest['always'] {
  const suggestions = requestKindOf(stored.tool) === 'tool' ? suggestedRules(stored) : [];
  if (suggestions.length === 0) return null;
  const places = new Set(suggestions.map(({ destination }) => DESTINATIONS.get(destination) ?? destination));
  return {
    rules: suggestions
      .flatMap(({ rules }) => rules)
      .map(({ toolName, ruleContent }) => printable(ruleContent ? `${toolName}(${ruleContent})` : toolName)),
    keptIn: printable([...places].join(' and ')),
  };
}
