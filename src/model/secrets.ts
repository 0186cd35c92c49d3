// Masks the common kinds of secret in a line. It is a courtesy, not a guarantee.
import { endsOf, oneLine } from './text';

const MASK = '•••';

/** No white space and nothing that a shell acts on, so that a mask never hides a command. */
const WORD = /(?:[^\s'"`;|&<>()\\$…⏎•]|\$(?![({]))+/.source;
/** A variable, a path or an option is no secret. */
const VALUE = `(?![$/~-]|\\.\\.?/)${WORD}`;
const PASSPHRASE = /(?<=['"])\w+(?: \w+)+(?=['"])/.source;
const QUOTE = /\\?['"]/.source;
const SECRET_NAME =
  /(?:pass(?:word|wd|phrase)|[_-](?:pass|pwd|pat|auth)|secret|token|credentials?|(?:api|access|secret|private|master|signing|encryption|license)[_-]?key|_key|secret_key_base)/
    .source;

/** Each is what comes before a secret, and the secret. */
const RULES: [string, string][] = [
  // https://me:token@host
  [/:\/\/[^\s/:@'"]*:/.source, `[^\\s'"\`;|&<>()/]+(?=@)`],
  // Authorization: Bearer token, and Bearer token alone
  [
    `(?:authorization|cookie)(?:${QUOTE})?: *(?:${QUOTE})?(?:(?:bearer|basic|token|digest|apikey) +)?(?!bearer |basic |token )`,
    VALUE,
  ],
  [/\bbearer +/.source, /(?=[\w.+/=~-]*\d)[\w.+/=~-]{8,}/.source],
  // PGPASSWORD=x, --password=x, ?token=x, password = x
  [`${SECRET_NAME}(?:=| = )(?:${QUOTE})?`, `(?:${PASSPHRASE}|${VALUE})`],
  // "password": "x", X-Api-Key: x
  [`(?:${SECRET_NAME}${QUOTE}|[_-](?:key|token|secret)|password): *(?:${QUOTE})?`, VALUE],
  // --password x, aws configure set aws_secret_access_key x
  [`(?:--[\\w-]{0,30}?${SECRET_NAME}|secret_access_key|_authToken) +(?:${QUOTE})?`, VALUE],
  // curl -u me:x, mysql -px, sshpass -p x, docker login -p x, redis-cli -a x
  [`\\bcurl\\b[^;|&\\n]{0,300}? (?:-u|--user)[ =]?['"]?[\\w.@-]*:`, VALUE],
  [`\\b(?:mysql\\w*|mariadb)\\b[^;|&\\n]{0,300}? -p['"]?`, VALUE],
  [`\\b(?:sshpass -p|login\\b[^;|&\\n]{0,300}? -p|redis-cli\\b[^;|&\\n]{0,300}? -a) +['"]?`, VALUE],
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

/** Every rule needs one of these. Most lines have none, and so are spared the making of the patterns. */
const HINT =
  /pass|pwd|secret|token|key|auth|cred|cookie|bearer|:\/\/|curl|mysql|maria|login|redis|hooks|pat\b|pat_|[sr]k[-_]|gh._|xox|npm_|pypi|hf_|aiza|eyj|a[ks]ia/i;

let patterns: RegExp[] | undefined;

function masked(text: string): string {
  if (!HINT.test(text)) return text;
  patterns ??= RULES.map(([lead, secret]) => new RegExp(`(${lead})${secret}`, 'gi'));
  return patterns.reduce((result, pattern) => result.replace(pattern, `$1${MASK}`), text);
}

/** What a session said, as a line that may be stored, announced or printed. */
export const publicLine = (text: string): string => oneLine(masked(endsOf(text.trim())));
