// Reads ssh's stderr. Once the login has succeeded, most of that is the host's shell talking, and not ssh.

/** In the stage `signing`, a server has accepted a key, and the ssh agent has been asked to use it. */
export type Stage = 'connecting' | 'signing' | 'loggedIn' | 'scriptStarted' | 'scriptEnded';

const MOST_CHARACTERS_KEPT = 4000;

/** The lines that begin each stage of a login. A jump host's ssh prints the first two as well. */
const STAGE_LINES: [RegExp, Stage][] = [
  [/^debug1: Server accepts key/, 'signing'],
  [/^Authenticated to |^debug1: Authentications that can continue/, 'connecting'],
  [/^debug1: Sending command/, 'loggedIn'],
];

const SCRIPT_ENDED = /debug1: client_input_channel_req: .* rtype exit-/;

/** The lines that ssh prints only because we ask for debug output. */
const DEBUG_LINE =
  /debug\d: |^(OpenSSH_|Authenticated to |Transferred: |Bytes per second: |Killed by signal)/;

export class LoginLog {
  stage: Stage = 'connecting';
  /** The text on stderr since the login succeeded or the script started, without the debug lines. */
  private kept = '';
  private unfinished = '';

  get hasScriptStarted(): boolean {
    return this.stage === 'scriptStarted' || this.stage === 'scriptEnded';
  }

  private get isLoggedIn(): boolean {
    return this.stage === 'loggedIn' || this.hasScriptStarted;
  }

  get text(): string {
    return this.kept + (DEBUG_LINE.test(this.unfinished) ? '' : this.unfinished);
  }

  add(text: string): void {
    const lines = (this.unfinished + text).split('\n');
    this.unfinished = (lines.pop() ?? '').slice(0, MOST_CHARACTERS_KEPT);
    for (const line of lines) this.read(line);
  }

  noteScriptStarted(): void {
    this.stage = 'scriptStarted';
    this.kept = this.unfinished = '';
  }

  private read(line: string): void {
    if (!DEBUG_LINE.test(line)) this.kept = `${this.kept}${line}\n`.slice(-MOST_CHARACTERS_KEPT);
    else if (this.stage === 'scriptStarted' && SCRIPT_ENDED.test(line)) this.stage = 'scriptEnded';
    else if (!this.isLoggedIn) {
      this.stage = STAGE_LINES.find(([pattern]) => pattern.test(line))?.[1] ?? this.stage;
      // A key that failed no longer matters once another has worked.
      if (this.isLoggedIn || line.startsWith('Authenticated to ')) this.kept = '';
    }
  }
}
