// Masks the common kinds of secret in a line. An unusual secret can still get through.
import { endsOf, oneLine, proseLine } from './text';

const MASK = '•••';

/** No white space and nothing that a shell acts on, so that a mask never hides a command. */
const WORD = /(?:[^\s'"`;|&<>()\\$…⏎•]|\$(?![({]))+/.source;
/** A variable, a path or an option is no secret. */
const VALUE = `(?![$/~-]|\\.\\.?/)${WORD}`;
const PASSPHRASE = /(?<=['"])\w+(?: \w+)+(?=['"])/.source;
const QUOTE = /\\?['"]/.source;
const SECRET_NAME =
  /(?:pass(?:word|wd|phrase)|\bpass|[_-](?:pass|pwd|pat|auth)|secret|token|credentials?|(?:api|access|secret|private|master|signing|encryption|license)[_-]?key|_key|secret_key_base)/
    .source;
/** An option that takes a secret. Those such as --no-password take nothing. */
const SECRET_OPTION =
  /--(?!no-|ask-|use-|with-|show-|prompt-)[\w-]{0,30}?(?:password|passwd|passphrase|secret|token|api-?key)/
    .source;
/** More of the same command: it may hold quotes and continued lines, but no operator. */
const ARGUMENTS = /(?:[^;|&\n'"]|\\\n|'[^']*'|"[^"]*"){0,300}?/.source;
/** The variables that lead a command, where no quote has been opened before. */
const LEADING_VARIABLES = /^(?:[^'"`\\<]*[;&\n] *)?(?:export +)?(?:\w+=[\w./-]* +)*\w*/.source;

const command = (names: string): string => `(?<![^\\s;|&('"])(?:\\S{0,40}bin/)?(?:${names})(?= )${ARGUMENTS}`;

/** Each rule is a pattern for what comes before a secret, and a pattern for the secret. */
const RULES: [string, string][] = [
  // PGPASSWORD='x&y', where the shell is sure to take all of it as text
  [`${LEADING_VARIABLES}${SECRET_NAME}='`, `[^'\\s]+(?=')`],
  // https://me:token@host, https://token@host
  [/:\/\/[^\s/:@'"]*:/.source, `[^\\s'"\`;|&<>()/]+(?=@)`],
  [/https?:\/\//.source, /\w{20,}(?=@)/.source],
  // Authorization: Bearer token, Bearer token alone, Cookie: a=b; session=x
  [
    `(?:authorization|cookie)(?:${QUOTE})?: *(?:${QUOTE})?(?:(?:bearer|basic|token|digest|apikey) +)?(?!bearer |basic |token )`,
    VALUE,
  ],
  [/\bbearer +/.source, /(?=[\w.+/=~-]*\d)[\w.+/=~-]{8,}/.source],
  [/(?<=cookie:[^'"\n]{0,300}); *[\w.-]+=/.source, VALUE],
  // PGPASSWORD=x, --password=x, ?token=x, password = x
  [`${SECRET_NAME}(?:=| = )(?:${QUOTE})?`, `(?:${PASSPHRASE}|${VALUE})`],
  // "password": "x", X-Api-Key: x
  [`(?:${SECRET_NAME}${QUOTE}|[_-](?:key|token|secret)|password): *(?:${QUOTE})?`, VALUE],
  // --password x, aws configure set aws_secret_access_key x
  [`(?:${SECRET_OPTION}|secret_access_key|_authToken) +(?:${QUOTE})?`, VALUE],
  // curl -u me:x, mysql -px, sshpass -p x, docker login -p x, redis-cli -a x
  [`${command('curl')}\\s(?:-u|--user)[ =]?['"]?[\\w.@-]*:`, VALUE],
  [`${command('mysql\\w*|mariadb')}\\s-p['"]?`, VALUE],
  [`(?:\\bsshpass -p *|${command('login')}\\s-p +|${command('redis-cli')}\\s-a +)['"]?`, VALUE],
  [/hooks\.slack\.com\/services\/|discord\.com\/api\/webhooks\//.source, /[\w/-]+/.source],
  [/PRIVATE KEY-----\s*/.source, /(?:[\w+/=]{32,}\s*)+/.source],
  // Tokens that say what they are.
  [
    /\b(?:sk-|[sr]k_(?:live|test)_|gh[opsur]_|github_pat_|glpat-|xox[abeprs]-|npm_(?=[a-z\d]{36})|pypi-|hf_(?=[a-z]{30})|AIza|eyJ)/
      .source,
    /[\w.-]{16,}/.source,
  ],
  [/\b(?:AKIA|ASIA)/.source, /[A-Z\d]{16}\b/.source],
];

/** How a sentence names a secret, such as `API key`, `the token` or `your password for staging`. */
const LABEL =
  /\b(?:pass(?:word|phrase|code)|secret|token|credentials?|(?:api|access|private|license|signing|encryption) key)(?: (?:for|of|to|on) [^.,:;\n]{1,40}?)?/
    .source;
/** What joins such a label to its value. */
const LINK =
  /(?:\**:\** *| (?:is|was|(?<=(?:set|changed|updated|rotated) [^.]{1,60})to|[=→—–-])(?: now| still| set to| reset to| changed to)?:? +)['"“‘`]?/
    .source;

/** Words that say something about a password, as in "the password is wrong", and are not one. */
const DESCRIPTION =
  /^(\w+(ed|ing|ble|ly|al|ive|ent|ect|ory|ary)|wrong|right|empty|blank|valid|invalid|weak|strong|fine|ok|set|unset|gone|there|here|safe|secure|secret|hidden|unknown|null|none|string|true|false|short|long|old|new)$/i;

/** `after` is the text that follows the value. */
function looksSecret(value: string, label: string, after: string): boolean {
  const isMaskedAlready = value.endsWith(MASK) || after.startsWith('•');
  const isVariableOrPath = /^([$/~<-]|\.\.?\/|https?:)/.test(value);
  if (isMaskedAlready || isVariableOrPath || value.length < 4) return false;
  const isOrdinaryWord = /^\p{L}\p{Ll}*([-'’]\p{Ll}+)?$/u.test(value);
  if (!isOrdinaryWord) return true;
  // A password can be an ordinary word, but then the sentence ends with it.
  return /^pass/i.test(label) && /^($|[^ \w]| ·)/.test(after) && !DESCRIPTION.test(value);
}

const maskedAfterLabels = (text: string, value: string): string =>
  text.replace(
    new RegExp(`(${LABEL}${LINK})(${value})`, 'gi'),
    (whole, lead: string, found: string, offset: number) => {
      const [, secret = '', punctuation = ''] = /^(.*?)([.,;:)'"”’`]*)$/s.exec(found) ?? [];
      const after = punctuation + text.slice(offset + whole.length, offset + whole.length + 2);
      return looksSecret(secret, lead, after) ? `${lead}${MASK}${punctuation}` : whole;
    },
  );

/** Every masking rule needs one of these words. Most lines have none, and then the rules are never compiled. */
const HINT =
  /pass|pwd|secret|token|key|auth|cred|cookie|bearer|:\/\/|curl|mysql|maria|login|redis|hooks|pat\b|pat_|[sr]k[-_]|gh._|xox|npm_|pypi|hf_|aiza|eyj|a[ks]ia/i;

let patterns: RegExp[] | undefined;

/** `labelledValue` is the pattern for a secret that follows a label. */
function masked(text: string, labelledValue: string): string {
  const ends = endsOf(text.trim());
  if (!HINT.test(ends)) return ends;
  patterns ??= RULES.map(([lead, secret]) => new RegExp(`(${lead})${secret}`, 'gi'));
  const maskedByRules = patterns.reduce((result, pattern) => result.replace(pattern, `$1${MASK}`), ends);
  return maskedAfterLabels(maskedByRules, labelledValue);
}

/** A command or a path as a line that may be stored, announced or printed. It is masked first, and then cut. */
export const publicLine = (text: string): string => oneLine(masked(text, WORD));

/** Like `publicLine`, for prose. No shell reads prose, so a secret there may hold any character. */
export const publicProse = (text: string): string => proseLine(masked(text, '\\S+'));

/**
 * Masks and shortens a name, or a line that has already been through `publicLine` or `publicProse`. Gives null for no
 * text.
 */
export const lineOrNull = (text?: string): string | null => (text && proseLine(masked(text, WORD))) || null;
