import { maxAgeHours } from "../drift/age.ts";
import { SitespecError } from "../model/diagnostic.ts";
import type { HistoryReport } from "../model/exported.ts";
import { quote, shellWord } from "../model/text.ts";
import { recordFinder } from "../release/sheet.ts";
import { unknownPeriods } from "../release/unknown.ts";
import { openRepository } from "../repo/open.ts";
import type { Repository } from "../repo/repository.ts";
import type { OpenState } from "../state/open-state.ts";
import type { SiteReader } from "../state/site-reader.ts";
import { sheetOf } from "./site-rows.ts";
import { storedSite } from "./stored-sites.ts";
import { type StateOptions, withState } from "./with-state.ts";

export interface HistoryOptions extends StateOptions {
  /** A name or a path. */
  spec: string;
  /** The record's identity, its URL, or the value of any column of its row, such as your own SKU. */
  id: string;
  /** The clock. Default: the real one. */
  now?(): Date;
}

/** Every change to one record, each with the evidence for its values, and the times when it could not be read. */
export function history(options: HistoryOptions): Promise<HistoryReport> {
  const tell = ({ folder }: OpenState): HistoryReport => {
    const repository = openRepository(options.cwd);
    const site = storedSite(folder, repository, options.spec);
    const exact = [...site.steps({ id: options.id })];
    const isKnown = exact.some(({ changes, record }) => record || changes.length > 0);
    const id = isKnown ? options.id : findId(repository, site, options.id);
    const steps = isKnown ? exact : [...site.steps({ id })];
    const [now, drift] = [(options.now?.() ?? new Date()).toISOString(), site.state()?.drift];
    const unknown = unknownPeriods(steps, drift ? maxAgeHours(drift, undefined, now) : Number.POSITIVE_INFINITY, now);
    return { spec: site.name, id, entries: steps.flatMap(({ changes }) => changes), unknown };
  };
  return withState(options, "read", tell, { files: "history" });
}

/** The one record that has this URL or this value in a column, or this identity in other letter case. */
function findId(repository: Repository, site: SiteReader, wanted: string): string {
  const matches = recordFinder(sheetOf(repository, site.name), [...site.records()])(wanted);
  const [only] = matches;
  if (only !== undefined && matches.length === 1) return only;
  throw new SitespecError({
    code: "unknown-record",
    message: `${quote(site.name)} has ${matches.length === 0 ? "no record" : "several records for"} ${quote(wanted)}`,
    help:
      matches.length === 0
        ? `${quote(`sitespec export ${shellWord(site.name)}`)} lists the ids`
        : `name one by its id, such as ${quote(matches[0])}`,
  });
}
