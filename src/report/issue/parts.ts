import type { IssueContext } from "../../model/issue.ts";
import { stateFlagOf } from "../../model/state-flag.ts";
import { truncate } from "../../model/text.ts";
import { code } from "../markdown.ts";
import { safe } from "../terminal.ts";
import { webUrl } from "../words.ts";

/** GitHub takes 65,536 characters. The rest is for the hidden marker and for the note that closes the issue. */
export const BODY_BUDGET = 55_000;

const HANDLE = /^@?([a-z\d][\w-]{0,38}(?:\/[a-z\d][\w.-]{0,99})?)$/i;
const MAX_MENTIONS = 10;

/** The one place that mentions anyone. What is not a user's or a team's handle is shown, and stays inert. */
export function mentions(owners: string[]): string {
  const names = owners.map((owner) => (HANDLE.test(owner) ? owner.replace(HANDLE, "@$1") : code(owner, 60)));
  return [...new Set(names)].slice(0, MAX_MENTIONS).join(" ");
}

/** `label` is Markdown already. Without a web address, it stands alone. */
export function link(label: string, target: string | undefined): string {
  const href = webUrl(target ?? "")?.replace(/[()<>|@`\\[\]]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
  return href ? `[${label}](${href})` : label;
}

export function pageLink(url: string): string {
  return link(code(url.replace(/^https?:\/\//, ""), 70), url);
}

export function fileUrl({ repositoryUrl }: IssueContext, ref: string | undefined, path: string): string | undefined {
  const encoded = `${ref}/${path}`.split("/").map(encodeURIComponent).join("/");
  return repositoryUrl && ref && `${repositoryUrl}/blob/${encoded}`;
}

/** Titles are plain text. */
export function title(text: string): string {
  return truncate(safe(text).replaceAll("`", "").replaceAll("@", "@\u200b"), 200);
}

/** The first parts that fit in so many characters together. */
export function fitting(parts: string[], budget: number): string[] {
  let used = 0;
  return parts.filter((part) => {
    used += part.length + 2;
    return used <= budget;
  });
}

export const FOOTER =
  "<sub>sitespec keeps this issue current and closes it on recovery. Close it as *not planned* to mute these causes, and reopen it to hear of them again.</sub>";

export function stateFlagIn({ localState, stateBranch }: IssueContext): string {
  return localState?.flag ?? stateFlagOf({ stateBranch });
}
