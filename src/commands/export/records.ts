import { whyStale } from "../../drift/health.ts";
import type { ExportedRecord } from "../../model/exported.ts";
import type { Moment } from "../../model/history.ts";
import type { Publication, StoredRecord } from "../../model/store.ts";
import { exportedUnseen } from "../../release/exported.ts";
import { columnNames, linesWithoutRecord, withRows } from "../../release/sheet.ts";
import type { Repository } from "../../repo/repository.ts";
import { whyDisabled } from "../../spec/spec.ts";
import { isPublished } from "../../state/manifest.ts";
import type { SiteReader } from "../../state/site-reader.ts";
import { linesWithoutSpec, sheetOf } from "../site-rows.ts";
import { momentOfEach } from "./moments.ts";
import { type ExportPart, type ExportSource, headingsOf, partsOf } from "./parts.ts";

export function* recordParts(source: ExportSource): Generator<ExportPart<ExportedRecord>> {
  const { repository, sites, moment, now } = source;
  if (moment) {
    const momentOf = momentOfEach(sites, moment);
    return yield* partsOf(source, (site) => pastPart(repository, site, momentOf(site)));
  }
  yield* partsOf(source, (site) => {
    const publication = site.publication();
    const { fields, columns } = headingsOf(repository, site.name, publication ? [publication] : []);
    const ofUnseen = columnNames(site.unseen());
    return {
      fields,
      columns: () => [...(sheetOf(repository, site.name) ? [] : ofUnseen), ...columns()],
      lines: () => recordLines(repository, site, now),
    };
  });
  if (source.isWhole) yield { fields: [], columns: () => [], lines: () => linesWithoutSpec(repository) };
}

/** One site's records as they are published now, then its rows and URLs that have none. */
export function* recordLines(repository: Repository, site: SiteReader, now: string): Generator<ExportedRecord> {
  const { name } = site;
  const { spec, own } = repository.specFiles.has(name) ? repository.load(name) : {};
  const state = { ...site.manifest(), settings: spec?.drift, disabled: whyDisabled(own), now };
  const sheet = sheetOf(repository, name);
  const unmatched = yield* withRows(name, sheet, site.published(), (publishedAt) =>
    whyStale({ ...state, publishedAt }),
  );
  if (sheet) yield* linesWithoutRecord(site.unseen(), sheet, unmatched, isPublished(state));
  else for (const unseen of site.unseen()) yield exportedUnseen(name, unseen);
}

/** Statuses are those of that time. The sheet is today's, since it is not in the history. */
function pastPart(repository: Repository, site: SiteReader, moment: Moment): ExportPart<ExportedRecord> {
  const { name } = site;
  const { publication, at: now } = site.askHistory((history) => history.standingAt(moment));
  return {
    ...headingsOf(repository, name, publication ? [publication] : []),
    *lines() {
      const past = site.snapshotAt(moment);
      if (!past) return;
      const settings = repository.specFiles.has(name) ? repository.load(name).spec?.drift : undefined;
      const then = { runs: [], drift: site.manifest().drift, blocked: past.blocked, settings, now };
      const records = Array.from(past.records.values(), (record): [StoredRecord, Publication] => [
        record,
        past.publication,
      ]);
      yield* withRows(name, sheetOf(repository, name), records, (publishedAt) => whyStale({ ...then, publishedAt }));
    },
  };
}
