import { run as runProgram, type Outcome, type ProgramCall, type Run } from '../system/programs';

/** This machine for the length of one task, during which the same question is not asked twice. */
export class Machine {
  private readonly answers = new Map<string, Promise<Outcome>>();

  constructor(
    readonly run: Run = runProgram,
    readonly platform = process.platform,
  ) {}

  /** For a call that changes nothing. */
  ask(call: ProgramCall): Promise<Outcome> {
    const question = JSON.stringify(call);
    const answer = this.answers.get(question) ?? this.run(call);
    this.answers.set(question, answer);
    return answer;
  }

  /** The same, with no output for a failure. */
  async outputOf(program: string, ...args: string[]): Promise<string> {
    const outcome = await this.ask({ program, args, folders: ['/usr/sbin'] });
    return outcome.ok ? outcome.output : '';
  }
}
