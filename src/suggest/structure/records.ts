// `records.each`: the repeated part of a listing that holds one record.
import { type Element, isTag } from "domhandler";
import { prevElementSibling } from "domutils";
import { spread } from "../../crawl/targets.ts";
import type { RecordData, Value } from "../../model/record.ts";
import { elementText } from "../../page/element-text.ts";
import type { Page } from "../../page/page.ts";
import { ancestry, splitName } from "../../product/names.ts";
import type { Scope } from "../../product/scope.ts";
import { contentsOf, elementsIn } from "../../product/shown/contents.ts";
import { viewOf } from "../../product/view.ts";
import type { Strategy } from "../../spec/format.ts";
import { normalizeText } from "../../values/text.ts";
import { byCost } from "../candidates/candidate.ts";
import { jsonPath, jsonPlaces } from "../candidates/json.ts";
import { markupPlaces } from "../candidates/markup.ts";
import { type ElementName, namesFor } from "../candidates/names.ts";
import { anchorsOf, pairCost } from "../candidates/selectors.ts";
import { scopesOf } from "../example.ts";
import { ancestorsOf, elementOf, isSameKind, shownNodes } from "../nodes.ts";
import { SELECTOR, STRUCTURE } from "../weights.ts";

export interface EachRule {
  each: string | Strategy;
  cost: number;
}

const MAX_LEVELS = 8;
const MAX_ANCHORS = 6;
const MAX_TRIED = 150;
const MAX_MATCHED = 200;
const CARD_WORDS = /product|item|card|tile|teaser|result|article|listing/;
const DECLARED_LISTS: Strategy[] = [{ path: "hasVariant" }, { path: "offers" }, { "@type": "Product" }].map(
  (options) => ({ type: "ld+json", ...options }),
);

/** Rules that match each product of the pages' main grids once, and nothing else; or that come nearest to it. */
export function rulesForGrid(pages: Page[], locale: string | undefined): EachRule[] {
  const grids = pages.map((page) => ({ page, cards: new Set(viewOf({ page }, locale).cards()[0]) }));
  const { page, cards } = grids.reduce((a, b) => (b.cards.size > a.cards.size ? b : a));
  // The box that a theme names may be inside the grid's cell.
  const levels = spread([...cards], 4).flatMap((element) => {
    const { length, image } = contentsOf(page, element);
    const isWhole = (box: Element): boolean =>
      contentsOf(page, box).length === length && contentsOf(page, box).image === image;
    return [element, ...elementsIn(element).filter(isWhole)];
  });
  return fittest(selectorsForLike(levels), (rule) =>
    grids.reduce((sum, grid) => {
      const scopes = scopesFor(rule, grid.page);
      const held = new Set(
        scopes.flatMap(({ element }) => (element && ancestry(element).find((level) => grid.cards.has(level))) ?? []),
      );
      return sum + held.size ** 2 / Math.max(1, scopes.length);
    }, 0),
  );
}

/** Rules whose matches hold these records' values. With `areAll`, the page has no other records. */
export function rulesForRecords(pages: { page: Page; records: RecordData[] }[], areAll: boolean): EachRule[] {
  const [first] = pages;
  return fittest(first ? rulesAround(first.page, areAll ? first.records.slice(0, 3) : first.records) : [], (rule) =>
    pages.reduce((sum, { page, records }) => {
      const scopes = scopesFor(rule, page);
      const held = matchRecords(scopes.slice(0, MAX_MATCHED), records).reduce((total, { share }) => total + share, 0);
      if (areAll) return scopes.length < records.length ? sum : sum + held / scopes.length;
      return held > Math.min(1, records.length / 2) ? sum + held * (held / scopes.length) ** (1 / 4) : sum;
    }, 0),
  );
}

/** Selectors for these elements and their like, cheapest first. */
export function selectorsForLike(elements: Element[]): (EachRule & { each: string })[] {
  const all = [...new Set(elements)].flatMap((element) => {
    const inner = elementsIn(element)
      .slice(0, 80)
      .flatMap((one) => namesFor(one).slice(0, 1))
      .sort(byCost);
    const signs = [/title|name|^h\d/i, /price/i, /^(?!(div|span|p)$)/].flatMap(
      (words) => inner.find(({ css }) => words.test(css)) ?? [],
    );
    const anchors = ancestorsOf(element)
      .slice(0, MAX_LEVELS)
      .flatMap((ancestor, distance) =>
        [...anchorsOf(ancestor), ...byNeighbour(ancestor)].map((anchor) => ({ ...anchor, distance })),
      );
    const names = namesFor(element).filter(({ css }) => !/^\w+\./.test(css));
    return names.slice(0, 4).flatMap((own) => {
      const worded = CARD_WORDS.test(splitName(own.css).join(" ")) ? STRUCTURE.speaksOfIt : 0;
      const scoped = anchors.map((anchor) => ({
        each: `${anchor.css}${anchor.distance === 0 ? " > " : " "}${own.css}`,
        cost:
          pairCost(own, anchor) +
          anchor.distance * SELECTOR.perLevel +
          worded +
          (isOwnList(anchor.css) ? STRUCTURE.ownList : 0),
      }));
      const narrowed = signs.map((sign) => ({
        each: `${own.css}:has(${sign.css})`,
        cost: Math.max(own.cost, sign.cost) + SELECTOR.condition + worded,
      }));
      const both = scoped
        .slice(0, 2)
        .flatMap(({ each, cost }) =>
          signs.map((sign) => ({ each: `${each}:has(${sign.css})`, cost: cost + SELECTOR.condition + sign.cost })),
        );
      return [{ each: own.css, cost: own.cost + worded }, ...scoped, ...narrowed, ...both];
    });
  });
  return [...new Map(all.map((rule) => [rule.each, rule])).values()].sort(byCost).slice(0, MAX_TRIED);
}

/** Where featured products have the listing's own markup, only the toolbar before its grid tells them apart. */
function byNeighbour(box: Element): ElementName[] {
  const bar = prevElementSibling(box);
  const [name] = bar ? anchorsOf(bar).filter(({ css }) => /bar|sort|^h1$/i.test(css)) : [];
  return name ? [{ ...name, css: `${name.css} + ${box.name}`, cost: STRUCTURE.afterToolbar }] : [];
}

/** Another page may show the same cards in a sidebar or a menu. */
function isOwnList(css: string): boolean {
  return /grid|list|catalog|results|products/i.test(css) && !/cols?\b|view|item|\d/i.test(css);
}

/** Those that fit best, cheapest first. */
function fittest(rules: EachRule[], fitOf: (rule: EachRule) => number): EachRule[] {
  const fits = rules.map(fitOf);
  const best = Math.max(...fits);
  return rules.filter((_rule, index) => best > 0 && fits[index] === best).sort(byCost);
}

/** Selectors and paths for the parts of a page that hold these records' values. */
function rulesAround(page: Page, records: RecordData[]): EachRule[] {
  const signs = records.flatMap((record) => signsOf(record).slice(0, 2));
  const holdsSign = ({ text }: { text: string }): boolean =>
    text.length < 500 && signs.some((sign) => normalizeText(text).includes(sign));
  const inMarkup = spread(markupPlaces({ page }, { type: "text" }).filter(holdsSign), 2 * MAX_ANCHORS);
  const levels = inMarkup.flatMap(({ node }) => ancestry(elementOf(node), MAX_LEVELS).filter(isRepeated));
  const lists = jsonPlaces({ page })
    .filter(holdsSign)
    .slice(0, MAX_ANCHORS)
    .flatMap(({ steps, variable }) =>
      steps.flatMap((step, index): Strategy | [] =>
        typeof step === "number"
          ? { type: "json", ...(variable && { variable }), path: `${jsonPath(steps.slice(0, index))}[*]` }
          : [],
      ),
    );
  return [
    ...selectorsForLike(levels),
    ...[...DECLARED_LISTS, ...lists].map((each) => ({ each, cost: STRUCTURE.dataList })),
  ];
}

/** None where one match lies inside another, as both would read the same record. */
function scopesFor({ each }: EachRule, page: Page): Scope[] {
  const scopes = scopesOf({ records: { each } }, page);
  const elements = new Set(scopes.map(({ element }) => element));
  return scopes.some(({ element }) => element && ancestorsOf(element).some((one) => elements.has(one))) ? [] : scopes;
}

/** For each scope, the record whose values it holds best, if any, and the share of them that it holds. */
export function matchRecords<Known extends RecordData>(
  scopes: Scope[],
  records: Known[],
): { record?: Known; share: number }[] {
  const unmatched = new Map(records.map((record) => [record, signsOf(record)]));
  return scopes.map((scope) => {
    const content = contentOf(scope);
    let best: { record?: Known; share: number } = { share: 0 };
    for (const [record, signs] of unmatched) {
      if (!signs.slice(0, 2).some((sign) => content.includes(sign))) continue;
      const share = signs.filter((sign) => content.includes(sign)).length / signs.length;
      if (share > best.share) best = { record, share };
      if (share === 1) break;
    }
    if (best.record) unmatched.delete(best.record);
    return best;
  });
}

/** The stated record of each scope: by the values that it holds, else by its position. */
export function pairRecords(scopes: Scope[], stated: RecordData[]): (RecordData | undefined)[] {
  const matched = matchRecords(scopes, stated).map(({ record }) => record);
  return scopes.length === stated.length && matched.includes(undefined) ? stated : matched;
}

/** Texts that the markup of a record with these values would hold, longest first. */
function signsOf(record: RecordData): string[] {
  return Object.values(record)
    .flatMap((value) => (value === null || typeof value === "boolean" ? [] : signOf(value)))
    .filter((sign) => sign !== "" && !/^([A-Z]{3}|in_stock|out_of_stock)$/.test(sign))
    .sort((a, b) => b.length - a.length);
}

function signOf(value: NonNullable<Value>): string {
  const text = normalizeText(String(value));
  // An amount may be shown with other separators, and a link may be relative.
  if (/^\d+\.\d+$/.test(text)) return text.replace(/\..*/, "").slice(-3);
  if (!/^https?:\/\//.test(text)) return text;
  const parts = text.split(/[/?&#]/).slice(3);
  return parts.findLast((part) => part !== "" && !/^index\./.test(part)) ?? "";
}

function contentOf({ page, element: own, data }: Scope): string {
  if (!own && data !== undefined) return normalizeText(JSON.stringify(data).replaceAll('\\"', '"'));
  // `each: auto` gives a product without variants its whole page.
  const element = own ?? page.document.children.find(isTag);
  if (!element) return "";
  const attributes = [element, ...shownNodes(element).filter(isTag)].flatMap(({ attribs }) => Object.values(attribs));
  return normalizeText(`${elementText(element)} ${attributes.join(" ")}`);
}

/** A card has a sibling of its own tag, or is alone in a wrapper that has one, unless it is the page's only card. */
function isRepeated(element: Element): boolean {
  const hasTwin = (one: Element): boolean =>
    one.parent?.children.some((other) => other !== one && isSameKind(other, one)) === true;
  return [element, ...ancestorsOf(element).slice(0, 2)].some(hasTwin) || /^(li|article)$/.test(element.name);
}
