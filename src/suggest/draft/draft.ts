// From pages to a first spec.
import { spread } from "../../crawl/targets.ts";
import { layoutDistance, layoutOf, studiedCount } from "../../crawl/variety.ts";
import { mapValues } from "../../model/collections.ts";
import { type Diagnostic, SitespecError } from "../../model/diagnostic.ts";
import type { DraftReport } from "../../model/draft.ts";
import type { PageResult } from "../../model/page.ts";
import { guessLocale } from "../../product/locale.ts";
import { nextPageControl } from "../../product/next-page.ts";
import { type Expected, isListing } from "../../spec/expected-format.ts";
import { expectationOf } from "../../spec/expected-text.ts";
import type { Records, SpecFile } from "../../spec/format.ts";
import { resolveSpec, type Spec } from "../../spec/spec.ts";
import { type ExamplePage, holdsRecords, type PageReader, pageFailure, pagesOf, statedRecords } from "../example.ts";
import { type LinkKind, linkSelector, linksWanted } from "../structure/links.ts";
import { outcomeMarkers, requiredMarkers } from "../structure/markers.ts";
import { rulesForGrid, rulesForRecords } from "../structure/records.ts";
import { OTHER_LAYOUT, STRUCTURE } from "../weights.ts";
import { knownValues, type TypedExample } from "./examples.ts";
import { describeField, disputeOf, findFields, rulesOf } from "./fields.ts";
import { listingIdentity, productIdentity } from "./identity.ts";
import { pagesToStudy, sortPages, unusable } from "./pages.ts";

export interface DraftInput {
  name: string;
  site: string;
  pages: ExamplePage[];
  typed?: TypedExample[];
  locale?: string;
  /** Each page holds many records. Default: told from the pages. */
  listing?: boolean;
}

export interface Draft
  extends Pick<DraftReport, "fields" | "missing" | "unused" | "failing" | "samples" | "diagnostics"> {
  file: SpecFile;
  /** For each page that is of use, what an expected file would state. It states nothing of a page that fails. */
  readings: Map<ExamplePage, Expected>;
}

/** A draft before any page is read with it. */
type UnreadDraft = Omit<Draft, "failing" | "samples" | "readings">;

const ATTEMPTS = 4;
const SEED_PAGES = 3;
const PAGES_SAMPLED = 5;

/**
 * Drafts from a few varied pages, then reads all pages with the draft. Those that fail or look different join the next
 * attempt.
 */
export async function draftSpec(input: DraftInput, read: PageReader): Promise<Draft> {
  const studied = new Set(pagesToStudy(input.pages, input.typed?.map(({ text }) => text) ?? []));
  for (let attempt = 1; ; attempt++) {
    const { followed, ...found } = draftFrom(input, studied);
    const spec = resolveSpec(input.name, found.file);
    const draft = unread(found);
    if (draft.fields.length === 0) return draft;
    const layouts = studied.size < input.pages.length ? [...studied].map(({ page }) => layoutOf(page)) : [];
    const crossChecked = withPricesCrossChecked(spec);
    const odd: ExamplePage[] = [];
    for (const one of input.pages) {
      const { page, expected } = one;
      if (draft.unused.some((other) => other.page === page.input.source)) continue;
      const options = { stated: expected.records, listing: isListing(expected) || followed.includes(one) };
      const result = await read(spec, page, options);
      noteReading(draft, spec, one, result);
      if (studied.has(one)) continue;
      const layout = layoutOf(page);
      const isFamiliar = layouts.some((known) => layoutDistance(known, layout) < OTHER_LAYOUT.forStudy);
      const isDisputed = result.records.some(({ provenance }) => Object.values(provenance).some((won) => won.reason));
      if (!isFamiliar || isDisputed || pageFailure(spec, expected, await read(crossChecked, page, options)))
        odd.push(one);
      page.forget();
    }
    if (odd.length === 0 || attempt === ATTEMPTS) return draft;
    for (const one of spread(odd, studiedCount(input.pages))) studied.add(one);
  }
}

export function unread(attempt: UnreadDraft): Draft {
  return { ...attempt, failing: [], samples: [], readings: new Map() };
}

export function noteReading(draft: Draft, spec: Spec, one: ExamplePage, result: PageResult): void {
  const page = one.page.input.source;
  const reason = pageFailure(spec, one.expected, result);
  if (reason) draft.failing.push({ page, reason });
  const [record] = draft.samples.length < PAGES_SAMPLED ? result.records : [];
  if (record) draft.samples.push({ page, data: record.data });
  draft.readings.set(one, reason ? {} : expectationOf(spec, result));
}

function draftFrom(input: DraftInput, chosen: Set<ExamplePage>): UnreadDraft & { followed: ExamplePage[] } {
  const { name, site, typed = [] } = input;
  const studied = input.pages.filter((one) => chosen.has(one));
  const unused = unusable(studied);
  const usable = studied.filter(
    (one) => holdsRecords(one) && !unused.some(({ page }) => page === one.page.input.source),
  );
  const locale = input.locale ?? guessLocale(spread(pagesOf(usable), SEED_PAGES), site);
  const { pages, listings, isList } = sortPages(usable, input.listing, locale);
  const outline = { version: "1.0.0", site, locale, records: isList ? findRecords(pages, locale) : undefined };

  const { spec: bare, examples, isGuessed } = knownValues(name, outline, pages, typed);
  const found = findFields(bare, examples);
  const fields = mapValues(found, (field) => rulesOf(field, found.availability));
  const spec = resolveSpec(name, { ...outline, fields });
  const identityOf = isList ? listingIdentity : productIdentity;
  const { identity, fields: added } = identityOf(spec, examples, (field) => found[field]?.values ?? [], isGuessed);
  // A record without its SKU would be lost, so the built-in reader looks wherever the draft's own rules find none.
  const skuRules = identity?.[0] === "sku" && !isList && isGuessed ? fields.sku?.strategies : undefined;
  if (skuRules?.every(({ type }) => type !== "auto")) skuRules.push({ type: "auto" });

  // Where `records.each` matches nothing, that is drift already.
  const [required] = isList ? [] : requiredMarkers(spec, pagesOf(pages));
  const page = {
    ...(required && required.cost <= STRUCTURE.dearestMarker && { require: [required.selector] }),
    ...outcomeMarkers(pagesOf(usable), studied),
  };
  const selectorFor = (kind: LinkKind, some: ExamplePage[]): string | undefined =>
    linkSelector(kind, new Map(some.map((one) => [one.page, linksWanted(kind, one, spec)])), spec);
  const follow = selectorFor("follow", listings);
  const paged = follow ? listings : isList ? pages : [];
  const nextLink = selectorFor("next", paged);
  const unstated = paged.filter(({ expected }) => expected.next === undefined);
  const next = nextLink ? { selector: nextLink } : pagesOf(unstated).map(nextPageControl).find(Boolean);
  const watched = follow ? listings : input.pages.filter((one) => pages.includes(one) || !studied.includes(one));
  const urls = [...new Set(watched.flatMap((one) => one.page.input.url ?? []))];
  const source = {
    ...(urls.length > 0 && { urls }),
    ...(follow && { follow: { selector: follow } }),
    ...(next && { next }),
  };

  const wanted = !isGuessed
    ? Object.keys(bare.fields)
    : [...typed.map(({ field }) => field), ...(bare.fields.price || typed.length === 0 ? ["price"] : [])];
  const lacksCurrency = isGuessed && found.price && !found.currency;
  const lacksNext = !next && paged.some((one) => linksWanted("next", one, spec).length > 0);
  return {
    file: { ...outline, page, identity, fields: { ...added, ...fields }, source },
    fields: Object.values(found).map((field) => describeField(field, examples)),
    missing: [...new Set(wanted)].filter((field) => !Object.hasOwn(found, field)),
    unused,
    followed: follow ? listings : [],
    diagnostics: [
      ...Object.values(found).flatMap((field) => disputeOf(field, examples)),
      ...(lacksCurrency ? [UNKNOWN_CURRENCY] : []),
      ...(lacksNext ? [UNKNOWN_NEXT] : []),
    ],
  };
}

/** From the stated records where there are any, else from the grid of products. */
function findRecords(pages: ExamplePage[], locale: string | undefined): Records {
  const stated = pages
    .map((one) => ({ page: one.page, records: statedRecords(one) }))
    .filter(({ records }) => records.length > 0)
    .sort((a, b) => b.records.length - a.records.length);
  const [best] =
    stated.length > 0
      ? rulesForRecords(stated.slice(0, SEED_PAGES), true)
      : rulesForGrid(spread(pagesOf(pages), SEED_PAGES), locale);
  if (best) return { each: best.each };
  throw new SitespecError({
    code: "records-not-found",
    message: "no repeated part of the pages holds one record each",
    help: "list the page's records in its expected file, as the page shows them",
  });
}

/** A fallback that reads another price on some page then rejects it. */
function withPricesCrossChecked(spec: Spec): Spec {
  const fields = mapValues(spec.fields, (field) =>
    field.type === "money" ? { ...field, cross_check: { tolerance: 0 } } : field,
  );
  return { ...spec, fields };
}

export const UNKNOWN_CURRENCY: Diagnostic = {
  code: "currency-unknown",
  severity: "warning",
  message: "the pages do not settle the currency, so prices will have none",
  help: "add the field, as in `currency: { strategies: [{ type: const, value: USD }] }`; or delete the spec and its fixtures, and draft again with a country, as in `--locale en-US`",
};

const UNKNOWN_NEXT: Diagnostic = {
  code: "next-page-unknown",
  severity: "warning",
  message: "the listing has a next page, but no selector was found for the link to it",
  help: "add `source.next`, or only the first page will be read",
};
