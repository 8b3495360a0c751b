import type { ExportedChange } from "../../model/exported.ts";
import type { HistoryFilter } from "../../model/history.ts";
import { plural, quote } from "../../model/text.ts";
import { whyIncomplete } from "../../release/unknown.ts";
import { changeLiner } from "../site-rows.ts";
import { momentOfEach } from "./moments.ts";
import { type ExportPart, type ExportSource, headingsOf, partsOf } from "./parts.ts";

const NAMED_SITES = 10;

export function* changeParts(source: ExportSource): Generator<ExportPart<ExportedChange>> {
  const { repository, sites, moment } = source;
  const sinceOf = moment && momentOfEach(sites, moment);
  const incomplete: string[] = [];
  yield* partsOf(source, (site) => {
    const filter: HistoryFilter = sinceOf ? { since: sinceOf(site) } : { lastRun: true };
    const outline = site.askHistory((history) => history.outline(filter));
    const today = site.publication();
    const reason = today && whyIncomplete(outline);
    if (reason) incomplete.push(`${quote(site.name)} (${reason})`);
    // A change has the old values of fields that a new spec has dropped.
    const past = [...outline.steps, outline].flatMap(({ publication }) => publication ?? []);
    return {
      ...headingsOf(repository, site.name, today ? [today, ...past] : past),
      *lines() {
        const linesOf = changeLiner(repository, site);
        for (const change of site.changes(filter)) yield* linesOf(change);
      },
    };
  });
  if (incomplete.length === 0) return;
  const others = incomplete.length > NAMED_SITES ? `, and ${incomplete.length - NAMED_SITES} more` : "";
  source.report({
    code: "changes-incomplete",
    severity: "warning",
    message: `for ${plural(incomplete.length, "site")}, no line does not mean no change: ${incomplete.slice(0, NAMED_SITES).join(", ")}${others}`,
    help: "`sitespec history <spec> <id>` shows when a record was not read",
  });
}
