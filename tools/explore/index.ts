// Plays random days with real agents, and checks ccperch after every step. docs/contributing.md says how to use it.
import fs from 'node:fs';
import { parseArgs } from 'node:util';
import { newDay, playDay } from './day';
import { randomFor } from './random';
import { describeDay, describeFault, describeStep, printScreens, save } from './report';
import { shrink } from './shrink';

const EXIT = { nothingFound: 0, fault: 1, lost: 2 };
const LARGEST_SEED = 999_999_999;

function readOptions() {
  const text = { type: 'string' } as const;
  const options = {
    seed: text,
    minutes: text,
    cli: text,
    replay: text,
    'keep-going': { type: 'boolean' },
  } as const;
  const { values } = parseArgs({ options });
  const seed = Number(values.seed ?? randomFor(Date.now()).between(1, LARGEST_SEED));
  const minutes = Number(values.minutes ?? 0);
  if (!Number.isInteger(seed) || !(minutes >= 0)) throw new Error('--seed and --minutes each take a number.');
  return {
    seed,
    replay: values.replay,
    cli: fs.realpathSync(values.cli ?? 'dist/cli.js'),
    keepGoing: values['keep-going'],
    endsAt: minutes ? Date.now() + minutes * 60_000 : undefined,
  };
}

/** The day in a file, or those in a folder. */
function savedDays(place) {
  const files = fs.statSync(place).isDirectory() ? fs.globSync(`${place}/*.json`).sort() : [place];
  if (files.length === 0) throw new Error(`There is no day in ${place}.`);
  return files.map((file) => JSON.parse(fs.readFileSync(file, 'utf8')));
}

/** One day, or with `endsAt` as many as there is time for. Each day's seed leads to the next. */
function* daysFor({ seed, replay, endsAt }) {
  if (replay) return yield* savedDays(replay);
  do {
    yield newDay(seed);
    seed = randomFor(seed, 'next day').between(1, LARGEST_SEED);
  } while (Date.now() < endsAt);
}

async function reportFault(day, outcome, { cli, replay, keepGoing }) {
  save(day, outcome);
  if (replay || keepGoing) return;
  console.log('\nCutting the day down…');
  const short = await shrink(day, outcome, cli);
  const [fault] = short.outcome.faults;
  if (fault.who) printScreens({ [fault.who]: short.outcome.screens[fault.who] });
  console.log(
    ['', describeDay(short.day), ...short.day.steps.map(describeStep), describeFault(fault)].join('\n'),
  );
  save(short.day, short.outcome);
}

async function main() {
  const options = readOptions();
  const totals = { days: 0, steps: 0, faults: 0 };
  let isLost = false;
  for (const day of daysFor(options)) {
    console.log(describeDay(day));
    const outcome = await playDay(day, { ...options, print: console.log });
    totals.days += 1;
    totals.steps += outcome.steps.length;
    totals.faults += outcome.faults.length;
    if (outcome.faults.length > 0) await reportFault(day, outcome, options);
    if (outcome.error) {
      isLost = true;
      printScreens(outcome.screens);
      console.log(`\nThe explorer lost its way in seed ${day.seed}.`, outcome.error);
      save(day, outcome);
    }
    if ((isLost || totals.faults > 0) && !options.keepGoing) break;
  }
  console.log(`Days: ${totals.days}. Steps: ${totals.steps}. Faults: ${totals.faults}.`);
  return totals.faults > 0 ? EXIT.fault : isLost ? EXIT.lost : EXIT.nothingFound;
}

function giveUp(error) {
  console.error(error);
  process.exit(EXIT.lost);
}

process.on('uncaughtException', giveUp);
main().then((code) => process.exit(code), giveUp);
