// What a session asks at a dialog, and how it is answered.

export type RequestKind = 'tool' | 'question' | 'plan' | 'other';

/** A request as a row lists it. */
export interface RequestSummary {
  /** Unique among all sessions, and never used again, not even for the same command. */
  id: string;
  kind: RequestKind;
  /** One line, with secrets masked. */
  summary: string;
  /** Whether a hook is waiting for an answer from us. */
  answerable: boolean;
}

/** Its text is unmasked. Invisible characters are already spelt out; line breaks and tabs are kept. */
export interface RequestPart {
  /** A `note` is prose, such as Claude's description. Each line of a `diff` starts with `+`, `-`, a space or `@@`. */
  type: 'note' | 'code' | 'diff';
  text: string;
}

export interface Question {
  text: string;
  options: { label: string; description: string }[];
  allowsSeveral: boolean;
}

/** All that a request says. */
export interface FullRequest {
  id: string;
  kind: RequestKind;
  /** Such as `Run a command` or `Edit src/a.ts`. */
  heading: string;
  parts: RequestPart[];
  /** Empty unless the kind is `question`. */
  questions: Question[];
  /** What Always would allow, such as `Bash(git tag *)`, and where that would be kept, in words. */
  always: { rules: string[]; keptIn: string } | null;
  /** Past 1 MB nothing of it is kept, and it can't be answered from here. */
  isTooLarge: boolean;
  /** `off`: it could be answered if answering were switched on. `terminal`: only the terminal can answer it. */
  answering: 'ready' | 'off' | 'terminal';
}

/** `allow` also approves a plan, and `deny` sends one back. `choose` has one text for each question. */
export type Answer =
  | { type: 'allow' }
  | { type: 'always' }
  | { type: 'deny'; message?: string }
  | { type: 'choose'; choices: string[] };

export interface AnswerOutcome {
  /** `confirmed`: Claude Code noted that it counted. `unconfirmed`: sent, but not noted. `refused`: not sent. */
  status: 'confirmed' | 'unconfirmed' | 'refused';
  /** A sentence for the user, such as `Allowed.` */
  message: string;
}

export const TOO_LATE: AnswerOutcome = {
  status: 'refused',
  message: 'That request is no longer open, so nothing was sent.',
};

/** An approval sets no mode, so Claude Code goes back to the one it had before planning. */
export const AFTER_A_PLAN =
  'Claude will still ask before edits, unless accept-edits was on just before plan mode, as it is after Shift-Tab.';
