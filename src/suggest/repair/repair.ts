// From a spec and pages that it fails on, to changes that repair those pages and alter no other.

import { spread } from "../../crawl/targets.ts";
import { studiedCount, variedSample } from "../../crawl/variety.ts";
import { isOneOf } from "../../model/collections.ts";
import type { PageResult } from "../../model/page.ts";
import type { LastGood, RepairReport } from "../../model/repair.ts";
import type { Page } from "../../page/page.ts";
import { type Expected, isListing, readOptionsOf } from "../../spec/expected-format.ts";
import { expectationOf } from "../../spec/expected-text.ts";
import type { Spec } from "../../spec/spec.ts";
import { type ExamplePage, holdsRecords, type PageReader, pageFailure } from "../example.ts";
import { priceFirst } from "../trial.ts";
import { applyChanges, type RepairFindings } from "./change.ts";
import { repairField } from "./field.ts";
import { repairEach, repairLinks, repairMarker, setAsideForeign } from "./structure.ts";
import { recallLastGood, type SurveyedPage, survey, withoutRequire } from "./survey.ts";

export interface Replay {
  unmended: RepairReport["unmended"];
  /** What the changed spec reads on each page that a change is meant for, and that now passes. */
  passing: Map<ExamplePage, Expected>;
  /** The other pages that it reads differently. */
  harmed: ExamplePage[];
}

const ATTEMPTS = 3;

/** Studies a few pages and replays all. A page that the changes harm or miss is studied next time. */
export async function repairSpec(
  spec: Spec,
  pages: ExamplePage[],
  published: LastGood[],
  read: PageReader,
): Promise<RepairFindings & Replay> {
  const toStudy = new Set<Page>();
  for (let attempt = 1; ; attempt++) {
    const { studied, ...findings } = await findChanges(spec, pages, published, read, toStudy);
    const replayed = await replay(spec, findings, pages, read);
    const failing = new Set(findings.changes.length > 0 ? replayed.unmended.map(({ fixture }) => fixture) : []);
    const missed = pages.filter(({ page }) => failing.has(page.input.source) && !studied.includes(page));
    const telling = [
      ...replayed.harmed.filter(({ page }) => !studied.includes(page)),
      ...spread(missed, studiedCount(pages)),
    ];
    if (telling.length === 0 || attempt === ATTEMPTS) return { ...findings, ...replayed };
    for (const { page } of telling) toStudy.add(page);
  }
}

/** `after` may be given for a spec that only inherits the changes. */
export async function replay(
  before: Spec,
  { changes, abstentions }: RepairFindings,
  pages: ExamplePage[],
  read: PageReader,
  after = applyChanges(before, changes),
): Promise<Replay> {
  const meant = new Set(changes.flatMap(({ repair }) => repair.pages));
  const replayed: Replay = { unmended: [], passing: new Map(), harmed: [] };
  for (const one of pages.filter(({ expected }) => !expected.retired)) {
    const { page, expected } = one;
    const isMeant = meant.has(page.input.source);
    const result = await read(after, page, readOptionsOf(expected));
    const was = isMeant || after === before ? result : await read(before, page, readOptionsOf(expected));
    page.forget();
    const reason = pageFailure(after, expected, result);
    if (reason) replayed.unmended.push({ fixture: page.input.source, reason });
    else if (isMeant) replayed.passing.set(one, withoutMisses(expectationOf(after, result), abstentions));
    if (gist(was) !== gist(result) && !pageFailure(before, expected, was)) replayed.harmed.push(one);
  }
  return replayed;
}

async function findChanges(
  spec: Spec,
  all: ExamplePage[],
  published: LastGood[],
  read: PageReader,
  toStudy: Set<Page>,
): Promise<RepairFindings & { studied: Page[] }> {
  const listings = spec.source?.follow ? all.filter(({ expected }) => isListing(expected) && !expected.retired) : [];
  let pages: SurveyedPage[] = [];
  for (const one of all.filter((other) => !listings.includes(other) && holdsRecords(other)))
    pages.push(await survey(spec, one, read));

  const foreign = setAsideForeign(spec, pages);
  pages = foreign.kept;

  const each = repairEach(spec, pages, published);
  const listed = applyChanges(spec, each.changes);
  const unlisted = pages.filter(({ result }) => each.changes.length > 0 && result.outcome === "selector_drift");
  pages = pages.filter((one) => !unlisted.includes(one));
  for (const one of unlisted) pages.push(Object.assign(await survey(listed, one, read), { lacksMarker: true }));
  const varied = variedSample(pages, studiedCount(pages));
  for (const one of pages) one.isStudied = varied.includes(one) || one.isLive || toStudy.has(one.page);
  recallLastGood(listed, pages, published);

  const [proposed, abstentions] = [[...each.changes], [...foreign.abstentions, ...each.abstentions]];
  for (const name of priceFirst(spec)) {
    const found = repairField(applyChanges(spec, proposed), name, pages);
    proposed.push(...found.changes);
    abstentions.push(...found.abstentions);
  }

  const meant = new Set(proposed.flatMap(({ repair }) => repair.pages));
  const changed = pages.filter(
    ({ page, lacksMarker, expected }) => !expected.retired && (lacksMarker || meant.has(page.input.source)),
  );
  const readable = await readablePages(applyChanges(spec, proposed), changed, read);
  // A look-alike on a page that still gives no record may be the heading of an error page.
  const changes = proposed.filter(
    ({ repair }) =>
      !isOneOf(repair.evidence, "likeness", "verified") ||
      readable.some(({ page }) => repair.pages.includes(page.input.source)),
  );
  const repaired = applyChanges(spec, changes);

  const others = [
    ...all.filter(({ expected }) => expected.outcome === "selector_drift"),
    ...changed.filter((one) => !readable.includes(one)),
  ];
  const markers = (spec.page?.require ?? []).map((marker, position) =>
    repairMarker(repaired, marker, position, readable, others),
  );
  const follow = repairLinks(spec, "follow", listings, listings);
  const paged = spec.source?.follow ? listings : pages.filter(({ result }) => result.outcome === "ok");
  const isNew = (one: ExamplePage): boolean =>
    one.isLive ||
    readable.some((page) => page === one) ||
    follow.changes.some(({ repair }) => repair.pages.includes(one.page.input.source));
  const rest = [...markers, follow, repairLinks(spec, "next", paged, paged.filter(isNew))];
  return {
    changes: [...changes, ...rest.flatMap((one) => one.changes)],
    abstentions: [...abstentions, ...rest.flatMap((one) => one.abstentions)],
    studied: pages.filter(({ isStudied }) => isStudied).map(({ page }) => page),
  };
}

/** The pages that give a valid record with at least half of its values. */
async function readablePages(spec: Spec, pages: SurveyedPage[], read: PageReader): Promise<SurveyedPage[]> {
  const unmarked = withoutRequire(spec);
  const readable: SurveyedPage[] = [];
  for (const one of pages) {
    const { records } = await read(unmarked, one.page, { stated: one.expected.records });
    if (!one.isStudied) one.page.forget();
    const values = records.filter(({ valid }) => valid).map(({ data }) => Object.values(data));
    if (values.some((all) => all.filter((value) => value !== null).length >= all.length / 2)) readable.push(one);
  }
  return readable;
}

/** Leaves nulls and unrepaired fields out of a new expected file, which would otherwise assert them as right. */
function withoutMisses(expected: Expected, abstentions: RepairFindings["abstentions"]): Expected {
  const isSure = ([name, value]: [string, unknown]): boolean =>
    value !== null && abstentions.every(({ part }) => part !== name);
  const records = expected.records?.map((row) => Object.fromEntries(Object.entries(row).filter(isSure)));
  return { ...expected, ...(records && { records }) };
}

/**
 * What must stay the same on a page that the repair is not meant for. That includes disputes, even where a fallback
 * covers them.
 */
function gist({ outcome, records, follow, next }: PageResult): string {
  const read = records.map(
    ({ valid, hash, provenance }) => valid && [hash, Object.values(provenance).map((one) => one.read)],
  );
  return JSON.stringify([outcome, follow, next, read]);
}
