// Reads the fleet, one site at a time, into the status page.
import { maxAgeHours } from "../../drift/age.ts";
import { SitespecError } from "../../model/diagnostic.ts";
import type { ExportedRecord } from "../../model/exported.ts";
import { suggestChoice } from "../../model/spelling.ts";
import type { StatusPageSettings, StatusReport } from "../../model/status.ts";
import { quote } from "../../model/text.ts";
import { oncePerColumns } from "../../release/rows.ts";
import { unreadPeriods } from "../../release/unknown.ts";
import type { Repository } from "../../repo/repository.ts";
import { PageBuilder, type PageSpan, type SiteHistory } from "../../report/status/page/builder.ts";
import { type ShownFields, shownFields, textOf } from "../../report/status/page/fields.ts";
import { ProductJoin } from "../../report/status/page/join.ts";
import { cellOf, type OwnColumns, ownColumns } from "../../report/status/page/own-columns.ts";
import { CONFIG_DEFAULTS } from "../../spec/defaults.ts";
import type { ListedRow } from "../../spec/source-plan.ts";
import type { SiteReader } from "../../state/site-reader.ts";
import type { FileStore } from "../../state/store.ts";
import { recordLines } from "../export/records.ts";
import { linesWithoutSpec } from "../site-rows.ts";
import { siteWithPast } from "../stored-sites.ts";
import { refuseOthersPage, writePageFolder } from "./page-folder.ts";

const DAY = 86_400_000;

interface Fleet {
  repository: Repository;
  store: FileStore;
  /** No spec was named, so the rows that none takes belong on the page too. */
  isWhole: boolean;
}

export function writePage(
  folder: string,
  report: StatusReport,
  span: PageSpan,
  { repository, store, isWhole }: Fleet,
): void {
  refuseOthersPage(folder);
  const { at, sites } = report;
  const settings = repository.config.status_page ?? {};
  const columns = columnsOf(repository, settings);
  const readers = sites.map(({ name }) => siteWithPast(store, repository, name));
  const linesOf = (site: SiteReader): ExportedRecord[] | undefined =>
    unlessBroken(() => oncePerColumns([...recordLines(repository, site, at)]));
  const fieldsOf = (site: SiteReader): ShownFields =>
    shownFields(
      unlessBroken(() => site.publication()?.fields),
      repository.load(site.name).spec?.fields,
    );
  const withoutSpec = isWhole ? linesWithoutSpec(repository) : [];

  const join = new ProductJoin(columns);
  const pricedIn = new Map<string, number>();
  for (const site of columns.product.length + columns.price.length > 0 ? readers : []) {
    const fields = fieldsOf(site);
    for (const line of linesOf(site) ?? []) {
      join.learn(line);
      const currency = cellOf(line.columns, columns.price) && textOf(line.data, fields.currency);
      if (currency) pricedIn.set(currency, (pricedIn.get(currency) ?? 0) + 1);
    }
  }
  for (const line of withoutSpec) join.learn(line);
  const commonest = [...pricedIn].sort(([, a], [, b]) => b - a)[0]?.[0];
  const records = sites.reduce((sum, site) => sum + site.records, repository.watchList.rows.length);

  writePageFolder(folder, (output) => {
    const page = new PageBuilder(output, { columns, currency: settings.currency, commonest, join, records, ...span });
    for (const site of readers) {
      const fields = fieldsOf(site);
      const past = unlessBroken(() => pastOf(site, fields, span, at));
      page.addSite(site.name, linesOf(site), fields, past);
    }
    page.addSite("", withoutSpec, shownFields(), { series: new Map(), unknown: [], steps: [] });
    return page.finish(report);
  });
}

/** Counted from the last run, so that a fleet whose runs have stopped still shows what they found. */
export function spanOf({ at, sites }: StatusReport, settings: StatusPageSettings = {}): PageSpan {
  const runs = sites.flatMap(({ lastRunAt }) => (lastRunAt && lastRunAt <= at ? lastRunAt : []));
  const before = (days: number): string => new Date(Date.parse(runs.sort().at(-1) ?? at) - days * DAY).toISOString();
  const { change_days = CONFIG_DEFAULTS.changeDays, chart_days = CONFIG_DEFAULTS.chartDays } = settings;
  return { changesSince: before(change_days), chartsSince: before(chart_days) };
}

function pastOf(site: SiteReader, { price, currency }: ShownFields, span: PageSpan, now: string): SiteHistory {
  const drift = site.state()?.drift;
  const maxAge = drift ? maxAgeHours(drift, undefined, now) : Number.POSITIVE_INFINITY;
  const since = { time: span.chartsSince };
  return site.askHistory((history) => ({
    series: history.series([price, currency], since),
    unknown: unreadPeriods(history.outline({ since }), (step) => history.isRetracted(step), maxAge, now),
    steps: [...history.steps({ since: { time: span.changesSince } })],
  }));
}

function columnsOf(repository: Repository, settings: StatusPageSettings): OwnColumns {
  const { rows: watched, errors } = repository.watchList;
  const rows: ListedRow[] = watched.concat(...repository.names.map((name) => repository.load(name).listed ?? []));
  const columns = ownColumns(rows, settings);
  for (const purpose of ["product", "price"] as const) {
    const wanted = settings[`${purpose}_column`];
    if (wanted === undefined || columns[purpose].length > 0 || errors.length > 0 || rows.length === 0) continue;
    throw new SitespecError({
      code: "unknown-column",
      message: `\`status_page.${purpose}_column\` is ${quote(wanted)}, but no sheet has that column`,
      help: suggestChoice(wanted, [...new Set(rows.flatMap((row) => Object.keys(row.columns)))]),
      file: "sitespec.yml",
    });
  }
  return columns;
}

/** The report says already why such a site cannot be read. */
function unlessBroken<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof SitespecError) return undefined;
    throw error;
  }
}
