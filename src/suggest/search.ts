// The one search for a field's strategies. `new` and `repair` differ in what they know of the values, and in `bias`.
import { spread } from "../crawl/targets.ts";
import { groupBy } from "../model/collections.ts";
import { splitName } from "../product/names.ts";
import { byCost, type CandidateStrategy, isShownSource, type Place } from "./candidates/candidate.ts";
import { fieldWords, speaksOf } from "./candidates/names.ts";
import { propose } from "./candidates/propose.ts";
import type { Example } from "./example.ts";
import { type Grade, isMistake, strategyKey, type Trial } from "./trial.ts";
import { CHOICE, PLACE } from "./weights.ts";

export interface Search {
  trial: Trial;
  examples: Example[];
  /** Copies of the examples after a sale, a sell-out and the like. No candidate is drawn from them. */
  changed: Example[];
  /** Candidates besides those that the examples suggest. */
  extra?: CandidateStrategy[];
  /** The keys of strategies that must not be chosen. */
  barred?: Set<string>;
  /** What a place adds to the cost of the strategies that read it. */
  bias?(place: Place): number;
}

export interface ChosenStrategies {
  /** In order. There are several where pages have several layouts or states. */
  primaries: CandidateStrategy[];
  fallbacks: CandidateStrategy[];
}

const ROUNDS = 3;
const SEEDS_A_ROUND = 3;
const TRIED_A_ROUND = 60;
const XPATHS_A_ROUND = 6;
const MAX_PRIMARIES = 3;
const POINTS: Partial<Record<Grade, number>> = { right: 1, wrong: -1 };

/** Draws candidates from a few examples and chooses among them; then again from the examples that are still unread. */
export function searchField(search: Search): ChosenStrategies {
  const { trial, examples, extra = [], barred, bias } = search;
  const pool = new Map(extra.map((candidate) => [strategyKey(candidate.strategy), candidate]));
  let unseeded = wantedOf(search, examples);
  let primaries: CandidateStrategy[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    // Ignore what only `auto` reads: it reads nearly anything, and would end the search for an explicit selector.
    const plain = primaries.filter(({ source }) => source !== "auto");
    const unread = unseeded.filter((example) => trial.gradeBy(plain, example) !== "right");
    const seeds = spread(unread, SEEDS_A_ROUND);
    if (round > 0 && seeds.length === 0) break;
    unseeded = unseeded.filter((example) => !seeds.includes(example));
    const drawn = seeds.flatMap((seed) => propose(trial, seed, bias));
    const fresh = drawn.filter(({ strategy }) => !pool.has(strategyKey(strategy)));
    for (const candidate of shortlist(fresh, TRIED_A_ROUND)) pool.set(strategyKey(candidate.strategy), candidate);
    for (const key of barred ?? []) pool.delete(key);
    primaries = choosePrimaries(search, [...pool.values()].sort(byCost));
  }
  return { primaries, fallbacks: chooseFallbacks(search, primaries, [...pool.values()].sort(byCost)) };
}

/** Each strategy once, at its highest cost: the cheapest few, and the best from each source, for fallbacks. */
export function shortlist(candidates: CandidateStrategy[], count: number): CandidateStrategy[] {
  const ranked = [...groupBy(candidates, ({ strategy }) => strategyKey(strategy)).values()]
    .map((same) => same.reduce((dearest, one) => (one.cost >= dearest.cost ? one : dearest)))
    .sort(byCost);
  // An XPath takes many times as long as a CSS selector.
  const slow = ranked.filter(({ strategy }) => strategy.type === "xpath").slice(XPATHS_A_ROUND);
  const kinds = groupBy(ranked, ({ source, strategy }) => `${source} ${strategy.type}`);
  const best = ranked.filter((one) => !slow.includes(one)).slice(0, count);
  return [...new Set([...best, ...[...kinds.values()].flatMap((kind) => kind.slice(0, 2))])];
}

function changesOf({ trial, changed }: Search): Example[] {
  return changed.filter(({ values }) => trial.subject && values[trial.name] !== undefined);
}

function wantedOf({ trial }: Search, examples: Example[]): Example[] {
  return examples.filter(({ values, isSettled }) => !isSettled && (values[trial.name] ?? null) !== null);
}

/** First with no wrong value allowed. Where that leaves examples unread, again with a few taken for typing errors. */
function choosePrimaries(search: Search, pool: CandidateStrategy[]): CandidateStrategy[] {
  const wanted = wantedOf(search, search.examples);
  const score = (chain: CandidateStrategy[]): number =>
    wanted.reduce((sum, one) => sum + (POINTS[search.trial.gradeBy(chain, one)] ?? 0), 0);
  const strict = cover(search, pool, 0);
  const lenient = score(strict) < wanted.length ? cover(search, pool, wanted.length * CHOICE.mistakenShare) : [];
  return score(lenient) > score(strict) ? lenient : strict;
}

/** A strategy may differ from `tolerated` examples. It may never be disputed, or cost a record. */
function isAdmissible({ trial, examples }: Search, { strategy, cost }: CandidateStrategy, tolerated: number): boolean {
  // For a verified field, a far-fetched rule is worse than none, unless a person stated its values.
  const isStated = (one: Example): boolean => !one.isSettled && one.stated?.includes(trial.name) === true;
  if (trial.subject && cost > CHOICE.dearestUnstated && !examples.some(isStated)) return false;
  let mistakes = 0;
  return examples.every((one) => {
    const grade = trial.grade(strategy, one);
    const isDebatable = grade === "wrong" && !one.isSettled && !trial.result(strategy, one).isRejected;
    return !isMistake(grade) || (isDebatable && ++mistakes <= tolerated);
  });
}

/** Greedily: the strategy that is worth most on the examples and changed pages which those before it leave unread. */
function cover(search: Search, pool: CandidateStrategy[], tolerated: number): CandidateStrategy[] {
  const { trial, examples } = search;
  const chain: CandidateStrategy[] = [];
  const unknown = examples.filter(({ values, isSettled }) => !isSettled && values[trial.name] === undefined);
  while (chain.length < MAX_PRIMARIES) {
    const isOpen = (one: Example): boolean => !trial.readerOf(chain, one);
    const [unread, openChanged] = [wantedOf(search, examples).filter(isOpen), changesOf(search).filter(isOpen)];
    // Once every real example is read, add a strategy only for changed copies that are still unread.
    const wanted = unread.length > 0 ? unread : wantedOf(search, openChanged);
    let best: { candidate: CandidateStrategy; worth: number } | undefined;
    for (const candidate of wanted.length > 0 ? pool : []) {
      if (best && CHOICE.readingAll - candidate.cost <= best.worth) break;
      if (!isAdmissible(search, candidate, tolerated)) continue;
      const right = wanted.filter((one) => trial.grade(candidate.strategy, one) === "right").length;
      // A position that fits one odd page says nothing of the next.
      const isByChance =
        unread.length === 0
          ? !suitsChange(trial, chain, candidate)
          : chain.length > 0 && candidate.isPositional && right === 1 && examples.length > 5;
      if (right === 0 || isByChance) continue;
      const gain = (CHOICE.readingAll * right) / wanted.length - (right < wanted.length ? CHOICE.leavingSome : 0);
      const silent =
        unknown.filter((one) => trial.grade(candidate.strategy, one) === "silent").length / (unknown.length || 1);
      const worth = gain - candidate.cost - silent * CHOICE.silentOnUnknown - riskOf(search, candidate, openChanged);
      if (!best || worth > best.worth) best = { candidate, worth };
    }
    if (!best) break;
    chain.push(best.candidate);
    // The changed copies have no scripts. A script's data is assumed to follow a sale, so no further strategy is
    // needed.
    if (best.candidate.source === "script" && unread.every((one) => trial.readerOf(chain, one))) break;
  }
  return chain;
}

/** Whether to add a primary that only the changed copies need. A selector must name its field. */
function suitsChange(
  { name }: Trial,
  chain: CandidateStrategy[],
  { strategy, source, isPositional, cost }: CandidateStrategy,
): boolean {
  // `auto` is a price's fallback, unless the primaries read only sales: then each sale's end would raise an alert.
  const readsOnlySales = chain.every((one) => /special|sale|promo|\bins\b/i.test(one.strategy.selector ?? ""));
  if (!isShownSource(source)) return source !== "auto" || name !== "price" || readsOnlySales;
  const namesField = speaksOf(splitName(strategy.selector ?? ""), fieldWords(name));
  return namesField && !isPositional && !strategy.pattern && cost < PLACE.copy;
}

function riskOf(search: Search, { strategy, source }: CandidateStrategy, changed: Example[]): number {
  const risks = changed.map((example) => {
    const grade = source === "script" ? "silent" : search.trial.grade(strategy, example);
    if (grade === "silent") return wantedOf(search, [example]).length * CHOICE.silentOnChange;
    // A caught mistake is cheap because a later match takes over. Not so for a list price, which the product may not
    // have.
    const isMadeUpFor = grade === "caught" && search.trial.subject !== "former";
    return isMadeUpFor ? CHOICE.caughtOnChange : isMistake(grade) ? CHOICE.wrongOnChange : 0;
  });
  return risks.reduce((sum, risk) => sum + risk, 0);
}

/**
 * A fallback should survive what breaks the primaries, so it reads structured data where they read visible text, and
 * the reverse.
 */
function chooseFallbacks(
  search: Search,
  primaries: CandidateStrategy[],
  pool: CandidateStrategy[],
): CandidateStrategy[] {
  const { trial, examples } = search;
  if (primaries.some(({ source }) => source === "auto" || source === "const")) return [];
  const read = examples.filter((example) => trial.valueBy(primaries, example) !== null);
  const agrees = (one: CandidateStrategy): boolean =>
    isAdmissible(search, one, 0) &&
    read.filter((example) => trial.valueBy([one], example) !== null).length > read.length / 2 &&
    read.every((example) => trial.valueBy([one, ...primaries], example) === trial.valueBy(primaries, example));
  const auto = pool.find((one) => one.source === "auto" && agrees(one));
  const kindOf = ({ source, strategy: { type, selector = "" } }: CandidateStrategy): string => {
    if (!isShownSource(source) || /itemprop="(?!offers)\w+"\]$/.test(selector))
      return source === "const" ? source : "data";
    // Without `auto`, an XPath by label may back up a CSS selector, as it outlasts a change of class names.
    return auto ? "shown" : type;
  };
  // `auto` knows a buy button and a notice of stock as well as any selector.
  const taken = [...primaries.map(kindOf), ...(trial.type === "availability" ? ["shown"] : [])];
  // A fallback must not read only a sale's price, or another item such as a breadcrumb.
  const isLasting = ({ strategy, source }: CandidateStrategy): boolean =>
    strategy["@type"] === undefined &&
    (source === "script" ||
      wantedOf(search, changesOf(search)).filter((one) => trial.grade(strategy, one) === "silent").length < 2);
  const [plain] = pool
    .filter((one) => !one.isPositional && one.cost <= CHOICE.dearestFallback && !taken.includes(kindOf(one)))
    .filter((one) => agrees(one) && isLasting(one))
    .map((one) => ({ one, cost: one.cost + riskOf(search, one, changesOf(search)) }))
    .sort(byCost);
  // Price and stock also get `auto`, for the layouts that the examples do not show.
  return [plain?.one ?? [], (/^(price|availability)$/.test(trial.name) && auto) || []].flat();
}
