// What the words around an amount say of it. All texts here are folded: lower case, without accents.
import type { AmountRole } from "../../model/record.ts";
import { PRICE_NOUNS } from "../../values/amount-words.ts";
import { matchesOf } from "../../values/phrases.ts";
import * as said from "../vocabulary/amounts.ts";
import { BUY } from "../vocabulary/page.ts";
import { phrases } from "../vocabulary/phrases.ts";

/** `usual` is the price unless a lower one stands beside it. */
export type Meaning = AmountRole | "usual" | "gross";

export interface Said {
  meaning: Meaning;
  words: string;
}

const anywhere = (...lists: string[]): RegExp => new RegExp(phrases(...lists), "g");
const atStart = (...lists: string[]): RegExp => new RegExp(String.raw`^[\s*(,|·–-]*${phrases(...lists)}`);

/** Of these, the one nearest to the amount counts. */
const BEFORE: [Meaning, RegExp][] = [
  ["current", anywhere(said.CURRENT, said.FOR_ANYONE, BUY)],
  ["former", anywhere(said.FORMER, said.RECOMMENDED)],
  ["saving", anywhere(said.SAVING)],
  ["instalment", anywhere(said.INSTALMENT)],
  ["unit", anywhere(said.UNIT)],
  ["tier", anywhere(said.TIER)],
  ["fee", anywhere(said.FEE)],
  ["reference", anywhere(said.REFERENCE)],
];
/** These hold whatever follows them: "Members now", "Used, sale price". */
const CONDITIONS: [Meaning, RegExp][] = [
  ["member", anywhere(said.MEMBER)],
  ["used", anywhere(said.USED)],
];
/** These only ever follow their amount. */
const TAILS: [Meaning, RegExp][] = [
  ["instalment", atStart(said.INSTALMENT_AFTER)],
  ["unit", atStart(said.UNIT_AFTER)],
  ["saving", atStart(said.SAVING_AFTER)],
  ["tier", atStart(said.TIER_AFTER)],
  ["reference", atStart(said.REFERENCE_AFTER)],
];
/** These may stand on either side of theirs, and follow it only as a short label. */
const LABELS: [Meaning, RegExp][] = [
  [
    "member",
    new RegExp(
      String.raw`^[\s*(,|·–-]*((for|fur|pour|para|per|voor|dla|pro|with|${phrases(PRICE_NOUNS)}) )?${phrases(said.MEMBER)}`,
    ),
  ],
  ["used", atStart(said.USED)],
  ["former", atStart(said.RECOMMENDED)],
  ["fee", atStart(said.FEE_AFTER)],
];
/** "Regular price" after an amount that it shares an element with, as for screen readers. */
const NAMES_AFTER: [Meaning, RegExp][] = [
  ["current", atStart(said.CURRENT)],
  ["usual", atStart(said.USUAL)],
];
const TAX: [Meaning, RegExp][] = [
  ["net", anywhere(said.NET)],
  ["gross", anywhere(said.GROSS)],
];
const TAX_AT_START: [Meaning, RegExp][] = [
  ["net", atStart(said.NET)],
  ["gross", atStart(said.GROSS)],
];
const RECENT_LOWEST = new RegExp(phrases(said.RECENT_LOWEST));
const THIRTY_DAYS = new RegExp(phrases(said.THIRTY_DAYS));
const PROMISE = new RegExp(phrases(said.PROMISE));
const FREE = new RegExp(String.raw`${phrases(said.FREE)}[\s!.]*$`);
const USUAL = new RegExp(String.raw`${phrases(said.USUAL)}( \S+)?[\s.:]*$`);
const PRICE_NOUN = new RegExp(phrases(PRICE_NOUNS));
const PRICE_LABEL = new RegExp(String.raw`${phrases(PRICE_NOUNS, said.CURRENT, said.FOR_ANYONE, "only")}[\s:]*$`);
const LABEL_FILLER = new RegExp(String.raw`${phrases(PRICE_NOUNS, "only, just, nur, offer, deal")}|[^\p{L}]`, "gu");
const RANGE = new RegExp(String.raw`^\s*([-–—~〜]|${phrases(said.RANGE)})\s*$`);
const FROM = new RegExp(String.raw`${phrases(said.FROM)}[\s:]*$`);
const LIST_PRICE = new RegExp(phrases(said.RECOMMENDED, "list, listenpreis, listino"));
const FOR_ANYONE = new RegExp(phrases(said.FOR_ANYONE));
const EACH = atStart(said.EACH_AFTER);
const ORDINARY = anywhere(said.ORDINARY, said.FROM, BUY);
const NEAR_WORDS = 5;

/** What the label before an amount makes of it. */
export function saidBefore(label: string): Said | undefined {
  const sentence = label.replace(FREE, "").replace(/^.*(?:\p{L}{5}[.!?] |[|•·]|\))(?=.*\p{L})/u, "");
  if (isRecentLowest(label)) return { meaning: "reference", words: label };
  // Drop everything up to a percentage: in "Save 20% $40", "save" is about the 20% and not about the amount.
  const near = withoutTax(sentence)
    .replace(/^[^(:]*%/, "")
    .trim()
    .split(" ")
    .slice(-NEAR_WORDS)
    .join(" ");
  const nearest = lastOf([...CONDITIONS, ...BEFORE], near);
  const condition = nearest?.meaning === "current" ? lastOf(CONDITIONS, near) : undefined;
  return condition ?? nearest ?? (USUAL.test(near) ? { meaning: "usual", words: near } : undefined);
}

/** Whether a line of its own names the amount below it. "Member price" does, and "Delivery in 2 days" does not. */
export function readsAsLabel(line: string): boolean {
  const rest = withoutTax(line);
  const { words = "" } = lastOf([...CONDITIONS, ...BEFORE], rest) ?? {};
  const following = rest.slice(rest.lastIndexOf(words) + words.length).replace(FROM, "");
  return words === "" || isRecentLowest(line) || following.replace(LABEL_FILLER, "").length <= 3;
}

/** What the words after an amount make of it. */
export function saidAfter(text: string): Said | undefined {
  const rest = withoutTax(text).replace(FREE, "");
  const isLabel = ({ words }: Said): boolean => rest.slice(words.length).replace(LABEL_FILLER, "").length <= 2;
  const label = firstOf(PRICE_NOUN.test(rest) ? [...LABELS, ...NAMES_AFTER] : LABELS, rest);
  if (THIRTY_DAYS.test(rest) && isRecentLowest(rest) && !rest.endsWith(":"))
    return { meaning: "reference", words: text };
  return firstOf(TAILS, rest) ?? (label && isLabel(label) ? label : undefined);
}

/** Whether an amount is said to be with or without tax. The words right after it are the likeliest to be its own. */
export function saidOfTax(before: string, after: string): Said | undefined {
  const following = TAX.flatMap(([meaning, pattern]) =>
    matchesOf(pattern, after).map((match) => ({ meaning, words: match[0], index: match.index })),
  );
  return following.sort((a, b) => a.index - b.index).find(({ index }) => index <= 12) ?? lastOf(TAX, before.slice(-40));
}

/**
 * How much of the text between two amounts on one line belongs to the first. "£4 Member price £5" and
 * "£5 Member price £4" differ only in their amounts, so a label that could serve either goes to the one that it fits.
 */
export function lengthOfTail(text: string, isFirstLower: boolean): number {
  const found = firstOf([...TAILS, ...TAX_AT_START, ...LABELS, ["current", EACH]], text);
  if (!found || /^\W*(\S+ ?)?:/.test(text.slice(found.words.length))) return 0;
  const fits: Partial<Record<Meaning, boolean>> = {
    member: isFirstLower,
    used: isFirstLower,
    net: isFirstLower,
    gross: !isFirstLower,
    former: !isFirstLower,
    fee: false,
  };
  return (fits[found.meaning] ?? true) ? found.words.length : 0;
}

/** Whether the words around an amount say more than that it is a price. */
export function hasUnknownWords(...captions: string[]): boolean {
  return captions.some((text) => /\p{L}{3}/u.test(withoutTax(text).replace(FREE, "").replace(ORDINARY, "")));
}

/** Whether an offer's name makes it one for members, or of a used item. */
export function conditionIn(name: string): Meaning | undefined {
  return lastOf(CONDITIONS, name)?.meaning;
}

export function isPriceLabel(label: string): boolean {
  return PRICE_LABEL.test(label);
}

export function mentionsPrice(label: string): boolean {
  return PRICE_NOUN.test(label) || isPriceLabel(label);
}

export function isRangeWord(text: string): boolean {
  return RANGE.test(text);
}

export function saysFrom(label: string): boolean {
  return FROM.test(label);
}

export function saysListPrice(words: string): boolean {
  return LIST_PRICE.test(words);
}

export function saysForAnyone(label: string): boolean {
  return FOR_ANYONE.test(label);
}

export function saysEach(after: string): boolean {
  return EACH.test(after);
}

/**
 * Whether a text labels the lowest price of the last 30 days. "Lowest price guarantee" and "30 days to return" do not.
 */
function isRecentLowest(text: string): boolean {
  const isDated = THIRTY_DAYS.test(text) && (PRICE_NOUN.test(text) || text.endsWith(":"));
  return (isDated || RECENT_LOWEST.test(text)) && !PROMISE.test(text);
}

function withoutTax(text: string): string {
  return TAX.reduce((rest, [, pattern]) => rest.replace(pattern, ""), text);
}

function firstOf(table: [Meaning, RegExp][], text: string): Said | undefined {
  for (const [meaning, pattern] of table) {
    const [words] = pattern.exec(text) ?? [];
    if (words) return { meaning, words };
  }
  return undefined;
}

/** The match that ends last, and of those the longest: "non-member price" is no members' price. */
function lastOf(table: [Meaning, RegExp][], text: string): Said | undefined {
  if (!text) return undefined;
  const matches = table.flatMap(([meaning, pattern]) =>
    matchesOf(pattern, text).map(({ 0: words, index }) => ({ meaning, words, end: index + words.length })),
  );
  return matches.sort((a, b) => b.end - a.end || b.words.length - a.words.length)[0];
}
