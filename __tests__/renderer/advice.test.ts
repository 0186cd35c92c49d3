import { CLAUDE, CLAUDE_SWITCHES } from '../../src/agents/claude/program';
import { CODEX, CODEX_SWITCHES } from '../../src/agents/codex/program';
import { adviceInEmptyList, standingAdvice } from '../../src/renderer/state/advice';

const [ABSENT, FOUND, IN_USE] = [
  { isFound: false, isInUse: false },
  { isFound: true, isInUse: false },
  { isFound: true, isInUse: true },
];

const viewWith = ({ claude = IN_USE, codex = ABSENT, choices = { mod: true } }) => ({
  agents: [
    { ...CLAUDE, switches: CLAUDE_SWITCHES, health: { state: 'ok' }, ...claude },
    { ...CODEX, switches: CODEX_SWITCHES, health: { state: 'ok' }, ...codex },
  ],
  choices,
  snapshot: { sessions: [{}] },
});
const withHealth = (state) => ({ ...IN_USE, health: { state, problem: 'Something is wrong' } });

test.each([
  [{}, []],
  [{ codex: FOUND }, [['setChoices', { codex: true }]]],
  [{ codex: FOUND, choices: {} }, [['setChoices', { codex: true }]]],
  [{ codex: FOUND, choices: { mod: true, codex: false } }, []],
  [{ codex: FOUND, choices: { codex: false } }, [['setChoices', { mod: true }]]],
  [{ codex: FOUND, claude: withHealth('missing') }, [['installHooks']]],
  [{ codex: FOUND, claude: ABSENT }, [['setChoices', { codex: true }]]],
  [{ codex: IN_USE, claude: ABSENT, choices: { codex: true } }, []],
  [{ codex: withHealth('missing') }, [['setChoices', { codex: true }]]],
  [{ codex: withHealth('untrusted') }, [undefined]],
])('with %j the list offers %j', (fields, commands) => {
  expect(standingAdvice(viewWith(fields)).map(({ button }) => button?.command)).toEqual(commands);
});

test('an empty list tells someone who has only Codex to run that', () => {
  expect(adviceInEmptyList(viewWith({ codex: IN_USE, claude: ABSENT })).text).toContain('Run codex in');
});
