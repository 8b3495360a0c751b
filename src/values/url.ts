import { compareText, quote } from "../model/text.ts";
import type { UrlContext, ValueType } from "./reading.ts";

/** An absolute http(s) URL, or undefined where the text is none. */
export function resolveUrl(text: string, base?: string): URL | undefined {
  const url = URL.parse(text.trim(), base);
  return url && (url.protocol === "https:" || url.protocol === "http:") ? url : undefined;
}

/** One spelling for one page. Parameters keep their own escaping, so that the result still fetches. */
export function normalizeUrl(url: URL, options: Pick<UrlContext, "keepFragment" | "dropParams"> = {}): string {
  const dropped = ["utm_*", ...(options.dropParams ?? [])].map((name) => name.toLowerCase());
  const nameOf = (pair: string): string => pair.split("=", 1)[0] ?? "";
  const isDropped = (name: string): boolean =>
    dropped.some((drop) => (drop.endsWith("*") ? name.startsWith(drop.slice(0, -1)) : name === drop));
  const query = url.search
    .slice(1)
    .split("&")
    .filter((pair) => pair && !isDropped(nameOf(pair).toLowerCase()))
    .sort((a, b) => compareText(nameOf(a), nameOf(b)))
    .join("&");
  return `${url.origin}${url.pathname}${query && `?${query}`}${options.keepFragment ? url.hash : ""}`;
}

export const url: ValueType = {
  summary: "An absolute URL on an allowed host, without tracking parameters",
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
