// What amounts that stand together say of each other: the ends of a range, net and gross, a reduction, a table of tiers.

import type { Element } from "domhandler";
import { groupBy } from "../../model/collections.ts";
import type { AmountRole } from "../../model/record.ts";
import { elementText } from "../../page/element-text.ts";
import { currenciesIn } from "../../values/currency.ts";
import { foldText } from "../../values/text.ts";
import { ancestry, isWithin, namesOf } from "../names.ts";
import type { ProductView } from "../view.ts";
import * as said from "../vocabulary/amounts.ts";
import * as named from "../vocabulary/names.ts";
import { phrases } from "../vocabulary/phrases.ts";
import { smallAncestry } from "./contents.ts";
import { type Cue, ROLE_WORDS, type ShownAmount } from "./roles.ts";
import { isForScreenReaders } from "./visibility.ts";
import { conditionIn, isRangeWord, mentionsPrice, saidBefore, saysEach, saysForAnyone, saysFrom } from "./wording.ts";

/** How far apart, in characters, two amounts can be and still be one price tag. */
export const SAME_TAG = 70;
export const MAX_TAX_RATIO = 1.28;
/** An unmarked amount that is lower than this share of its neighbour is something other than its reduction. */
const LEAST_UNMARKED_SHARE = 0.25;
const MAX_TABLE_LENGTH = 600;
const QUANTITY = new RegExp(phrases(said.QUANTITY));
const BAND_START = new RegExp(
  String.raw`(?:${phrases(said.QUANTITY_FROM)} |[≥>]=? ?)(\d+)\b[^\d%]{0,12}$|\b(\d+) ?(?:\+|[-–] ?\d+)[^\d%]{0,12}$`,
);
const BAND_END = new RegExp(String.raw`${phrases(said.QUANTITY_UP_TO)} \d+\b[^\d%]{0,12}$`);

/** Settles the roles that only neighbours can tell. `amounts` are in reading order. */
export function relate(view: ProductView, amounts: ShownAmount[]): ShownAmount[] {
  const visible = amounts.filter(({ run }) => !run.hidden);
  for (const [first, second] of pairs(visible)) markConversion(view, first, second);
  markRanges(visible);
  markSubscriptions(visible);
  markTiers(view, visible);
  for (const [first, second] of pairs(visible)) markTax(view, first, second);
  for (const [first, second] of pairs(visible)) markAside(first, second);
  const reduced = [...pairs(visible)].filter(([first, second]) => isReduction(first, second, visible));
  for (const pair of reduced) {
    const [lower, higher] = byValue(pair);
    mark(higher, "former", `stands beside the lower ${lower.value.toFixed(2)}`);
  }
  markCopies(visible);
  return amounts;
}

export function distance(a: ShownAmount, b: ShownAmount): number {
  return Math.abs(a.run.offset - b.run.offset);
}

/** Every pair of current amounts that are in one price tag and differ in value. */
function* pairs(amounts: ShownAmount[]): Iterable<[ShownAmount, ShownAmount]> {
  for (const [index, first] of amounts.entries()) {
    for (const second of amounts.slice(index + 1, index + 6)) {
      const isPair = first.role === "current" && second.role === "current" && first.value !== second.value;
      if (isPair && distance(first, second) <= SAME_TAG) yield [first, second];
    }
  }
}

function byValue([first, second]: [ShownAmount, ShownAmount]): [lower: ShownAmount, higher: ShownAmount] {
  return first.value < second.value ? [first, second] : [second, first];
}

function isOffered(view: ProductView, { value }: ShownAmount): boolean {
  return view.offers().some(({ price }) => price === value);
}

function mark(amount: ShownAmount, role: AmountRole, says: string, from: Cue["from"] = "neighbour"): void {
  Object.assign(amount, { role, cue: { from, says } });
}

/** Of one price in two currencies, the shop sells in the one that it declares, or else in the first. */
function markConversion(view: ProductView, first: ShownAmount, second: ShownAmount): void {
  const [a = [], b = []] = [first, second].map(({ sign }) => currenciesIn(`1 ${sign ?? ""}`));
  if (first.tax === "net" || second.tax === "net") return;
  const isUnknownAside = a.length > 0 && !second.sign && second.before.endsWith("(");
  if (!isUnknownAside && (a.length === 0 || b.length === 0 || a.some((code) => b.includes(code)))) return;
  const sellsInSecond =
    !isOffered(view, first) && (isOffered(view, second) || (mayBeWords(first) && !mayBeWords(second)));
  mark(sellsInSecond ? first : second, "reference", "is in a second currency", "currency");
}

/** "Collection 05 TOP" is not in Tongan money, nor a "12 CUP coffee maker" in Cuban. */
function mayBeWords({ sign = "", value, isQualified }: ShownAmount): boolean {
  return isQualified === true && Number.isInteger(value) && /^[a-z]{1,3}$/i.test(sign);
}

/**
 * Where a subscription is preselected, the page's main price repeats the subscribers' price. That copy is a members'
 * price too.
 */
function markSubscriptions(amounts: ShownAmount[]): void {
  const once = amounts.find(({ role, before }) => role === "current" && saysForAnyone(before));
  const terms = amounts.filter(({ role, value }) => once && role === "member" && value < once.value);
  for (const amount of amounts) {
    const twin = amount.role === "current" && terms.find(({ value }) => value === amount.value);
    if (twin) Object.assign(amount, { role: twin.role, cue: twin.cue });
  }
}

function markRanges(amounts: ShownAmount[]): void {
  for (const [index, amount] of amounts.entries()) {
    const low = amounts[index - 1];
    if (saysFrom(amount.before)) amount.isLowest = true;
    if (!low || low.value >= amount.value || !isRangeWord(amount.between ?? "") || amount.cue?.from === "strike")
      continue;
    if (low.cue?.from === "strike") continue;
    low.isLowest = true;
    mark(amount, "reference", "is the top of a range");
  }
}

/** In a table of quantities, the dearest is the price of one. */
function markTiers({ page }: ProductView, amounts: ShownAmount[]): void {
  const says = `is ${ROLE_WORDS.tier}`;
  const current = amounts.filter(({ role }) => role === "current");
  const tableOf = ({ element, before }: ShownAmount): Element | undefined =>
    smallAncestry(page, element, MAX_TABLE_LENGTH, 7).findLast((level) => {
      if (named.TIER.test(namesOf(level))) return true;
      return (
        level.name === "table" &&
        (BAND_START.test(before) || BAND_END.test(before) || QUANTITY.test(foldText(elementText(level))))
      );
    });
  for (const [table, members] of groupBy(current, tableOf)) {
    if (!table) continue;
    const outside = current.filter((one) => !members.includes(one) && distance(one, members[0]) <= MAX_TABLE_LENGTH);
    const ceiling = Math.max(...members.map(({ value }) => value));
    // A table may list only the reduced prices, while the price of one item stands outside it.
    const lacksOne =
      named.TIER.test(namesOf(table)) && outside.some(({ value }) => value > ceiling && value < 2 * ceiling);
    const falls = members.every((one, index) => one.value <= (members[index - 1] ?? one).value);
    for (const member of members)
      if ((member.value < ceiling && falls) || lacksOne) mark(member, "tier", says, "words");
  }
  for (const amount of current) {
    const [, from, start = from] = BAND_START.exec(amount.before) ?? [];
    const isDearer = (other: ShownAmount): boolean =>
      other.value > amount.value && distance(other, amount) <= MAX_TABLE_LENGTH;
    if (Number(start) > 1 && current.some(isDearer)) mark(amount, "tier", says, "words");
  }
}

/**
 * A shopper pays the gross amount. A shop that sells by net prices is the exception: it declares the net amount, and
 * adds the gross one in brackets or small print.
 */
function markTax(view: ProductView, first: ShownAmount, second: ShownAmount): void {
  const [net, gross] = byValue([first, second]);
  if (gross.value / net.value > MAX_TAX_RATIO || net.tax === "gross" || gross.tax === "net") return;
  const isSmallPrint = (level: Element): boolean => level.name === "small" && !isWithin(net.element, level);
  const isAside =
    gross === second && (/[([][^)\]]*$/.test(gross.before) || ancestry(gross.element, 5).some(isSmallPrint));
  // "Incl. VAT" after a reduction is said of both of its amounts.
  const isPair =
    net.tax === "net" ||
    (gross.tax === "gross" && !net.called && (isAside || (isOffered(view, gross) && !isOffered(view, net))));
  if (!isPair) return;
  [net.tax, gross.tax] = ["net", "gross"];
  if (isAside && isOffered(view, net) && !isOffered(view, gross))
    mark(gross, "reference", "is the gross amount, where the shop sells by net prices", "words");
  else mark(net, "net", `is ${ROLE_WORDS.net}`, "words");
}

/**
 * Marks a second amount that qualifies the price: a members' price, a price for each item, or an amount in brackets.
 */
function markAside(first: ShownAmount, second: ShownAmount): void {
  // "£29, Family price, Regular price £39"
  if (second.called === "usual" && first.value < second.value && conditionIn(second.between ?? "") === "member")
    mark(first, "member", `is ${ROLE_WORDS.member}`, "words");
  else if (saysEach(second.after) && !saysEach(first.after)) mark(second, "unit", `is ${ROLE_WORDS.unit}`, "words");
  else if (second.before.endsWith("(") && first.run.line === second.run.line && second.value < first.value)
    mark(second, "reference", "is in brackets after the price");
}

/**
 * Whether two current amounts are a price and its former price. The higher may be struck by a style sheet that is not
 * fetched, so their labels, their order and a stated saving decide.
 */
function isReduction(first: ShownAmount, second: ShownAmount, amounts: ShownAmount[]): boolean {
  const [lower, higher] = byValue([first, second]);
  if (lower.value < higher.value / 10 || (higher.called === "current" && lower.called !== "current")) return false;
  const isTheSaving = (other: ShownAmount): boolean =>
    other.role === "saving" &&
    distance(other, second) <= SAME_TAG &&
    Math.abs(lower.value + other.value - higher.value) < 0.005;
  if (amounts.some(isTheSaving)) return true;
  if (lower.called === "usual" && higher.called !== "usual") return false;
  if (higher.called === "usual") {
    // "Sale price" may stand on a line of its own between the two.
    const label = lower === second ? (second.between ?? "") : "";
    if (mentionsPrice(label) && saidBefore(label)?.meaning === "current") return true;
    const isPlain = !/\p{L}{3}/u.test(lower.before) || mentionsPrice(lower.before);
    return lower.called === "current" || (lower.called !== "usual" && isPlain);
  }
  if (lower.called === "current" && higher.called !== "current") return true;
  const isNext = amounts[amounts.indexOf(first) + 1] === second;
  if (lower.called === "current") return isNext && second === lower;
  const areCells = [first, second].every(({ wrappers }) => wrappers.some(({ name }) => name === "td"));
  const isBare = second.between !== undefined && !/\p{L}{2}/u.test(second.between);
  return (
    isNext &&
    isBare &&
    !areCells &&
    !higher.isQualified &&
    lower.value > higher.value * LEAST_UNMARKED_SHARE &&
    ((lower.isLowest && !lower.isQualified) || !/\p{L}{3}/u.test(lower.before.replace(/^.*%/, "")))
  );
}

/** Text for screen readers repeats an amount, without the markup that gave it its role. */
function markCopies(amounts: ShownAmount[]): void {
  for (const [index, copy] of amounts.entries()) {
    if (copy.role !== "current" || !ancestry(copy.element, 3).some(isForScreenReaders)) continue;
    const nearby = amounts.slice(Math.max(0, index - 3), index + 4);
    const original = nearby.find(
      (other) => other !== copy && other.value === copy.value && distance(other, copy) <= SAME_TAG,
    );
    if (original) Object.assign(copy, { role: original.role, cue: original.cue, isLowest: original.isLowest });
  }
}
