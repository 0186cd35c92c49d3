// The commands that act on one session.
import { Argument, Option, type Command } from 'commander';
import { Mode } from '../../model/answer';
import { goToSession } from './focus';
import { mute, unmute } from './mute';
import { resume } from './resume';
import { show } from './show';
import { answer, reply } from './speak';

const NAME = "A session's ID, title or project, or a part of one";

export function addSessionCommands(program: Command): void {
  program
    .command('focus')
    .description('Go to a session, or to the most urgent one')
    .argument('[name]', NAME)
    .option('--next', 'Go to each session that needs you, in turn')
    .action(goToSession);
  program
    .command('show')
    .description("Print a whole request, or a session's requests or latest turn")
    .argument('<name>', `A request's ID. Or: ${NAME}`)
    .option('--turn', 'Also print each command of the turn, and the diff of each file that it changed')
    .action(show);
  program
    .command('answer')
    .description('Answer a request')
    .argument('<request>', "The request's ID, which status and show print")
    .addArgument(new Argument('<how>', 'The answer').choices(['allow', 'always', 'deny', 'choose']))
    .argument('[text...]', 'After choose: your choice for each question')
    .addOption(new Option('--mode <mode>', "With allow: also set the session's mode").choices(Mode.options))
    .option('--message <text>', 'With deny: say why. With allow: add a note to the plan that it approves')
    .action(answer);
  program
    .command('reply')
    .description('Send an idle session its next message')
    .argument('<session>', "The session's ID or whole title")
    .argument('<text>', 'The message, or - to read it from stdin')
    .action(reply);
  program
    .command('mute')
    .description('Stop counting and announcing a session or a folder')
    .argument('<name>', `A folder. Or: ${NAME}`)
    .option('--turn', "Only until the session's next turn")
    .action(mute);
  program
    .command('unmute')
    .description('Count a session or a folder again')
    .argument('<name>', `A folder. Or: ${NAME}`)
    .action(unmute);
  program
    .command('resume')
    .description('Resume a session that was cut off')
    .argument('[name]', `${NAME}. Without it, the last session that was cut off`)
    .action(resume);
}
