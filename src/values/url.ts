import { compareText, quote } from "../model/text.ts";
import type { UrlContext, ValueType } from "./reading.ts";
import { isSessionParameter, withoutSessionSegments } from "./session-ids.ts";

const PATH_PARAMETER = /;([^;/]*)/g;
/** Some servers part a query with `;`. In `sizes=S;M` it is part of the value. */
const SEMICOLON_BEFORE_NAME = /;(?=[^;=]+=)/;

/** An absolute http(s) URL, or undefined where the text is none. */
export function resolveUrl(text: string, base?: string): URL | undefined {
  const url = URL.parse(text.trim(), base);
  return url && (url.protocol === "https:" || url.protocol === "http:") ? url : undefined;
}

/** Why a spec or a sheet may not have this URL, if it has a user name or a password. */
export function loginProblem({ username, password }: URL): { message: string; help: string } | undefined {
  if (!username && !password) return undefined;
  return {
    message: "this URL holds a login, which would appear in every report",
    help: "send it as a header: `headers: { Authorization: { env: SITESPEC_LOGIN } }`",
  };
}

/** One spelling for one page. Parameters keep their own escaping, so that the result still fetches. */
export function normalizeUrl(url: URL, options: Pick<UrlContext, "keepFragment" | "dropParams"> = {}): string {
  const dropped = ["utm_*", ...(options.dropParams ?? [])].map((name) => name.toLowerCase());
  const isKept = (pair: string): boolean => {
    const name = nameOf(pair).toLowerCase();
    const isListed = dropped.some((drop) => (drop.endsWith("*") ? name.startsWith(drop.slice(0, -1)) : name === drop));
    return !isListed && !isSessionParameter(name, pair.slice(nameOf(pair).length + 1), url);
  };
  const path = withoutSessionSegments(url.pathname).replace(PATH_PARAMETER, (all, pair) => (isKept(pair) ? all : ""));
  const query = url.search
    .slice(1)
    .split("&")
    .map((pairs) => pairs.split(SEMICOLON_BEFORE_NAME).filter(isKept).join(";"))
    .filter(Boolean)
    .sort((a, b) => compareText(nameOf(a), nameOf(b)))
    .join("&");
  return `${url.origin}${path}${query && `?${query}`}${options.keepFragment ? url.hash : ""}`;
}

function nameOf(pair: string): string {
  return pair.split("=", 1)[0] ?? "";
}

export const url: ValueType = {
  summary: "An absolute URL on an allowed host, without tracking parameters or session ids",
  read(text, context) {
    // An empty link or a bare "#" would resolve to the page itself, and give every record one identity.
    const resolved = /^\s*#?\s*$/.test(text) ? undefined : resolveUrl(text, context.url?.base);
    if (!resolved) return { status: "unreadable", reason: `${quote(text)} is not an http(s) URL` };
    if (context.url?.isAllowed?.(resolved) === false) {
      return {
        status: "not_allowed",
        reason: `${quote(resolved.origin)} is not among \`source.allow\`'s hosts and schemes`,
      };
    }
    return { status: "read", value: normalizeUrl(resolved, context.url) };
  },
};

/** The `site` that a spec for this host would have. */
export function siteOf(host: string): string {
  return host.toLowerCase().replace(/^www\./, "");
}
