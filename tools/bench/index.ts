// Prints the table in docs/benchmark.md. An argument picks the measures whose names match it.
import { answering } from './answering';
import { app, banner, idleCpu } from './app';
import { codexDialog, codexIdle, codexTurn } from './codex';
import { hookRun, toolCallCpu, toolCalls } from './hook';
import { largeRequests } from './large-requests';
import { crowds, hugeTranscript, longRun } from './monitor';
import { longDiff, pane } from './pane';
import { remoteBanner, remoteIdle } from './remote';
import { listening, replying } from './replying';
import { turn } from './turn';

const MEASURES = {
  toolCalls,
  toolCallCpu,
  hookRun,
  banner,
  answering,
  pane,
  longDiff,
  turn,
  replying,
  listening,
  app,
  idleCpu,
  codexIdle,
  codexDialog,
  codexTurn,
  remoteBanner,
  remoteIdle,
  crowds,
  hugeTranscript,
  largeRequests,
  longRun,
};

const printRow = (...cells) => console.log(`| ${cells.join(' | ')} |`);

async function main(pattern = '') {
  printRow('Measure', 'ccperch', 'Baseline', 'Result', 'Target');
  printRow(...Array(5).fill('---'));
  for (const [measureName, measure] of Object.entries(MEASURES)) {
    if (!measureName.match(pattern)) continue;
    for (const { name, ours, baseline, result, target, isMissed } of await measure())
      printRow(name, ours, baseline, isMissed ? `${result}, missed` : result, target);
  }
}

void main(process.argv[2]);
