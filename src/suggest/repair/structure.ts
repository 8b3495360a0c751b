// Repairs outside the fields. Each joins a new selector to the old one, so that both layouts are read.
import { spread } from "../../crawl/targets.ts";
import { studiedCount } from "../../crawl/variety.ts";
import { eachStrategy } from "../../extract/compile.ts";
import type { LastGood, RepairEvidence } from "../../model/repair.ts";
import { plural, quote } from "../../model/text.ts";
import type { Page } from "../../page/page.ts";
import { namesChoice } from "../../product/choice-marker.ts";
import type { Spec } from "../../spec/spec.ts";
import { matchesOf } from "../candidates/selectors.ts";
import { type ExamplePage, scopesOf } from "../example.ts";
import { type LinkKind, linkSelector, linksFound, linksWanted } from "../structure/links.ts";
import { has, requiredMarkers } from "../structure/markers.ts";
import { rulesForGrid, rulesForRecords } from "../structure/records.ts";
import { abstain, NOTHING, type RepairFindings, type SelectorPath } from "./change.ts";
import { addressOf, knownRecords, type SurveyedPage, statedRows } from "./survey.ts";

const MAX_KNOWN = 100;

export function repairEach(spec: Spec, pages: SurveyedPage[], published: LastGood[]): RepairFindings {
  const broken = pages.filter(({ result, expected }) => result.outcome === "selector_drift" && !expected.retired);
  const [seed] = broken;
  if (!spec.records || !seed) return NOTHING;
  const old = eachStrategy(spec.records.each);
  const stated = statedRows(spec, seed);
  const isHere = ({ url }: LastGood): number => Number(addressOf(url) === addressOf(seed.page.input.url));
  const recalled = knownRecords(spec, pages, published).sort((a, b) => isHere(b) - isHere(a));
  const records = stated.length > 0 ? stated : recalled.slice(0, MAX_KNOWN).map(({ data }) => data);
  const hasPrices = Object.values(spec.fields).some(({ type }) => type === "money");
  // The known records may also be in a sidebar, so the page's own grid comes first.
  const grid = hasPrices && stated.length === 0 ? rulesForGrid(fewOf(broken), spec.locale) : [];
  const found = grid.length > 0 ? grid : rulesForRecords([{ page: seed.page, records }], stated.length > 0);

  const sound = fewOf(pages.filter(({ result }) => result.outcome === "ok"));
  const addsNothing = (selector: string): boolean =>
    sound.every((page) => matchesOf(`${selector}, ${old.selector}`, { page }).length === scopesOf(spec, page).length);
  const selector = found
    .map(({ each }) => each)
    .find((each) => old.type === "css" && typeof each === "string" && addsNothing(each));
  if (found.length === 0) return abstain("records.each", "no part of the page holds the known records");
  if (typeof selector !== "string" || old.selector === undefined) {
    const candidates = found.slice(0, 3).map(({ each }) => ({ strategy: eachStrategy(each), values: [] }));
    return abstain("records.each", "no one selector lists the records of both layouts", candidates);
  }
  const at: SelectorPath =
    typeof spec.records.each === "string" ? ["records", "each"] : ["records", "each", "selector"];
  const evidence = stated.length > 0 ? "expected" : grid.length > 0 ? "likeness" : "last_good";
  return joined(at, old.selector, selector, broken, evidence);
}

/**
 * Some markers say whose prices a page must have, such as one store's. A page without one teaches nothing, since a
 * repair by layout would let any store's pages in.
 */
export function setAsideForeign(spec: Spec, pages: SurveyedPage[]): RepairFindings & { kept: SurveyedPage[] } {
  const markers = spec.page?.require ?? [];
  const { before, headers, proxy_env } = spec.source ?? {};
  const makesChoice = Boolean(before?.length || Object.keys(headers ?? {}).length || proxy_env);
  // Where the spec chooses a store, and the price still stands where it did, any marker may be that store's.
  const mayBeChoice = ({ result }: SurveyedPage): boolean =>
    makesChoice && result.records.some(({ provenance }) => provenance.price?.strategy === 0);
  const lacks = (one: SurveyedPage, marker: string): boolean =>
    one.lacksMarker && !one.expected.retired && (namesChoice(marker) || mayBeChoice(one)) && !has(one.page, marker);
  const missed = markers.find((marker) => pages.some((one) => lacks(one, marker)));
  if (missed === undefined) return { ...NOTHING, kept: pages };
  const reason = `${quote(missed)} may mark a store or currency, so these may be another one's pages; if they are not, edit it by hand`;
  return {
    ...abstain("page.require", reason),
    kept: pages.filter((one) => !markers.some((marker) => lacks(one, marker))),
  };
}

/** `read` are the pages whose records the repaired fields read. By preference, no marker lets in one of the `others`. */
export function repairMarker(
  spec: Spec,
  old: string,
  position: number,
  read: SurveyedPage[],
  others: ExamplePage[],
): RepairFindings {
  const lacksIt = ({ page, isStudied }: ExamplePage & { isStudied?: boolean }): boolean => {
    const isThere = has(page, old);
    if (!isStudied) page.forget();
    return !isThere;
  };
  const broken = read.filter((one) => one.lacksMarker && lacksIt(one));
  if (broken.length === 0) return NOTHING;
  // A bare tag such as `h1` is on nearly every page, so it would undo the marker that it joins.
  const isBareTag = (selector: string): number => Number(/^\w+$/.test(selector));
  const markers = requiredMarkers(spec, fewOf(broken))
    .map(({ selector }) => selector)
    .sort((a, b) => isBareTag(a) - isBareTag(b));
  const keptOut = fewOf(others.filter(lacksIt));
  const selector = markers.find((one) => !keptOut.some((page) => has(page, one))) ?? markers[0];
  if (selector) return joined(["page", "require", position], old, selector, broken, "likeness");
  return abstain("page.require", `nothing takes the place of ${quote(old)} on every new page`);
}

/** `suspects` are listings of a new layout. On the others, only a stated link may be found anew. */
export function repairLinks(
  spec: Spec,
  kind: LinkKind,
  listings: ExamplePage[],
  suspects: ExamplePage[],
): RepairFindings {
  const rules = spec.source?.[kind];
  if (rules?.selector === undefined || rules.path || "param" in rules || (rules.attribute ?? "href") !== "href")
    return NOTHING;
  const broken: ExamplePage[] = [];
  const wanted = new Map<Page, string[]>();
  for (const one of listings) {
    const found = linksFound(kind, rules.selector, one.page, spec);
    const isLost = found.length === 0 && (suspects.includes(one) || one.expected[kind] !== undefined);
    const links = isLost ? linksWanted(kind, one, spec) : found;
    if (isLost && links.length > 0) broken.push(one);
    wanted.set(one.page, links);
    one.page.forget();
  }
  const studied = [broken, listings.filter((one) => !broken.includes(one))].flatMap(fewOf);
  const examples = new Map(studied.map((page) => [page, wanted.get(page) ?? []]));
  const selector = linkSelector(kind, examples, spec, rules.selector);
  if (!selector)
    return broken.length > 0 ? abstain(`source.${kind}`, "no one selector finds the links of both layouts") : NOTHING;
  const evidence = broken.some(({ expected }) => expected[kind]) ? "expected" : "likeness";
  return joined(["source", kind, "selector"], rules.selector, selector, broken, evidence);
}

function fewOf(pages: ExamplePage[]): Page[] {
  return spread(pages, studiedCount(pages)).map(({ page }) => page);
}

function joined(
  at: SelectorPath,
  old: string,
  selector: string,
  broken: ExamplePage[],
  evidence: RepairEvidence,
): RepairFindings {
  const part = at.slice(0, 2).join(".");
  const pages = broken.map(({ page }) => page.input.source);
  const summary = `${quote(part)}: ${quote(selector, 300)} joins ${quote(old)}, for ${plural(pages.length, "page")}`;
  return {
    changes: [{ at, selector: `${selector}, ${old}`, repair: { part, selector, evidence, pages, summary } }],
    abstentions: [],
  };
}
