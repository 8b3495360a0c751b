import { isObject } from "../model/canonical.ts";
import type { IssueMarker } from "../model/issue.ts";

/** Only at the very start of a body, where no quoted page text can be. */
const MARKER = /^<!-- sitespec:drift (\{.*?\}) -->\s*/;

export function withMarker({ key, causes, muted, at, comments, title }: IssueMarker, body: string): string {
  // Names and selectors must neither end the comment nor, in its source, look like a mention.
  const json = JSON.stringify({ key, causes, muted, at, comments, title }).replace(
    /[<>@`\u2028\u2029]|-(?=-)/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  return `<!-- sitespec:drift ${json} -->\n${body}`;
}

export function withoutMarker(body: string): string {
  return body.replace(MARKER, "");
}

export function readMarker(body: string): IssueMarker | undefined {
  try {
    const marker: unknown = JSON.parse(MARKER.exec(body)?.[1] ?? "null");
    return isMarker(marker) ? marker : undefined;
  } catch {
    return undefined;
  }
}

function isMarker(value: unknown): value is IssueMarker {
  if (!isObject(value) || !Array.isArray(value.causes) || !Array.isArray(value.muted)) return false;
  const texts: unknown[] = [value.key, value.at, value.title, ...value.causes, ...value.muted];
  return typeof value.comments === "number" && texts.every((text) => typeof text === "string");
}
