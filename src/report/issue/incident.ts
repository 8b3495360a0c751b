import { rootCauses } from "../../drift/root-causes.ts";
import { headline } from "../../drift/rules.ts";
import type { AlertKind } from "../../model/drift.ts";
import type { IssueContext, IssueText, SiteTrouble } from "../../model/issue.ts";
import { paragraphs, plural, shellWord } from "../../model/text.ts";
import { code, fence, message, table } from "../markdown.ts";
import { formatTime } from "../words.ts";
import { BODY_BUDGET, FOOTER, fitting, mentions, stateFlagIn, title } from "./parts.ts";

const MAX_ROWS = 100;

const SUSPECTS: Partial<Record<AlertKind, string>> = {
  denied: "the runner's address, or the gateway in `source.proxy_env`",
  unreachable: "the runner's network and DNS, or the gateway in `source.proxy_env`",
  stale: "the workflow: a shard that fails, or a deadline that comes before these sites' turn",
};
const USUAL_SUSPECTS = "a spec that they extend, a shop platform that they share, or a new version of sitespec";

/** One issue for sites that all have the same first cause. */
export function renderIncident(members: SiteTrouble[], context: IssueContext = {}): IssueText {
  const listed = members.flatMap((site) =>
    rootCauses(site.alerts)
      .slice(0, 1)
      .map((alert) => ({ site, alert })),
  );
  const [first] = listed;
  if (!first) throw new Error("an incident has members");
  const rows = listed
    .slice(0, MAX_ROWS)
    .map(({ site, alert }) => [
      code(site.name),
      formatTime(alert.since),
      message(alert.message, 200),
      site.publishedAt ? formatTime(site.publishedAt) : "never",
    ]);
  const lines = fitting(
    table(["Spec", "Since", "What the run saw", "Data from"], rows).split("\n"),
    BODY_BUDGET - 5000,
  );
  const omitted = members.length - (lines.length - 2);
  const blocked = members.filter(({ runs }) => !runs.at(-1)?.published).length;
  const owners = mentions(members.flatMap((site) => site.owners));
  const state = stateFlagIn(context);
  return {
    title: title(`${plural(members.length, "site")}: ${headline(first.alert)}`),
    body: paragraphs([
      `> [!CAUTION]\n> **${plural(members.length, "site")} fail in the same way:** ${message(headline(first.alert))}. The latest run was blocked on ${blocked} of them.`,
      `Look first at what they have in common: ${SUSPECTS[first.alert.kind] ?? USUAL_SUSPECTS}.`,
      owners && `Owners: ${owners}`,
      lines.join("\n"),
      omitted > 0 && `\`sitespec status\` lists ${omitted} more.`,
      "## Next steps",
      fence(`sitespec status${state}\nsitespec monitor ${shellWord(first.site.name)} --dry-run${state}`, "sh"),
      FOOTER,
    ]),
  };
}
