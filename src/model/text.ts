/** Marks page or spec text as code inside a message: one line, bounded, unable to close its own backticks. */
export function quote(value: unknown, maxLength = 120): string {
  return `\`${truncate(String(value).replace(/\s+/g, " "), maxLength).replaceAll("`", "'") || " "}\``;
}

export function truncate(text: string, maxLength: number): string {
  return text.length <= maxLength ? text : `${text.slice(0, maxLength - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : nouns}`;
}

/** Code-unit order, which is the same on every machine; `localeCompare` is not. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** One argument of a command that people are told to paste into a shell. */
export function shellWord(text: string): string {
  return /^[\p{L}\p{N}_./:@+=,-]+$/u.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** Two long texts from shortly before their first difference, so that cutting them short cannot hide it. */
export function fromFirstDifference<T>(a: T, b: T, maxLength: number): [T | string, T | string] {
  if (typeof a !== "string" || typeof b !== "string") return [a, b];
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  if (same < maxLength - 12 || a === b) return [a, b];
  const tail = (text: string): string => `…${text.slice(same - 16).replace(/^[\udc00-\udfff]/, "")}`;
  return [tail(a), tail(b)];
}

/** A copy that stands alone. In V8, a substring of a page keeps the whole page in memory. */
export function detached(text: string): string {
  return ` ${text}`.slice(1);
}

/** The parts that are there, with a blank line between them. */
export function paragraphs(parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

/** The source of a regular expression that matches just this text. */
export function escapePattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/**
 * Narrow, since it also meets prose and XPath. A password may hold an `@`, a `#` or a `/` that nobody escaped.
 * After a colon, digits may be a port and slashes may begin the next URL.
 */
const LOGIN =
  /(?<=\w:)\/\/(?!\[)(?:[^/?#\s",;|:]*:(?!\/\/|\d+[/?"]|(?<=\.\w+:)\d+[,;|])(?:[^/\s]*|\S{1,200}?)|[^/?#\s"',;|:]*)@/g;
/** Its scheme may be mistyped or missing, and its password may hold a space. */
const TYPED_LOGIN = /^(\w*:?\/{1,2})?[^\s/:]+:(?![\s/]|\d+[/?]).*@/;

/** For text that others will read: git's words about a remote, or a row of a sheet. */
export function withoutLogins(text: string): string {
  return text.includes("@") ? text.replace(LOGIN, "//") : text;
}

/** For text that was meant as one URL, and may be none. */
export function withoutTypedLogin(url: string): string {
  return withoutLogins(url.replace(TYPED_LOGIN, "$1"));
}

/** For text that can as well go unshown. Besides a URL's login: a colon within a word, then an `@` before a host. */
export function mayHoldLogin(text: string): boolean {
  const colon = text.search(/[^\s:]:[^\s:/]/);
  return withoutLogins(text) !== text || (colon >= 0 && /[^\s[/(]@[\w-]+[.:/]/.test(text.slice(colon)));
}
