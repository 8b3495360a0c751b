// Which of the words around an amount are about it.
import type { Element } from "domhandler";
import { findCurrencySigns } from "../../values/currency-signs.ts";
import { foldText } from "../../values/text.ts";
import { ancestry, isWithin } from "../names.ts";
import type { ProductView } from "../view.ts";
import type { PlacedAmount, Token, Words } from "./amounts.ts";
import { isLink, smallAncestry } from "./contents.ts";
import { lengthOfTail, readsAsLabel } from "./wording.ts";

export interface CaptionedAmount extends PlacedAmount {
  /** The small elements that hold it and no other amount, from the inside out. Their names describe it. */
  wrappers: Element[];
  /** Its own words on either side, folded. */
  before: string;
  after: string;
  /** Where it is repeated right after itself. */
  copy?: Element;
  /** How many words share its line. */
  wordCount: number;
  /** All the text between the previous amount and this one, folded, where that is short. */
  between?: string;
}

type Side = "before" | "after";

const MAX_WRAPPER_LENGTH = 110;
const MAX_LABEL_LENGTH = 90;
const MAX_CELL_LENGTH = 50;
const MAX_PIECES = 6;

export function withCaptions(view: ProductView, tokens: Token[]): CaptionedAmount[] {
  const amounts: CaptionedAmount[] = [];
  const gaps: Words[][] = [[]];
  for (const token of tokens) {
    if ("words" in token) gaps.at(-1)?.push(token);
    else {
      amounts.push({ ...token, wrappers: [], before: "", after: "", wordCount: 0 });
      gaps.push([]);
    }
  }
  addWrappers(view, amounts);
  for (const [index, gap] of gaps.entries()) share(view, gap, amounts[index - 1], amounts[index]);
  return withoutRepeats(amounts);
}

function addWrappers({ page, heading }: ProductView, amounts: CaptionedAmount[]): void {
  const small = ({ element }: PlacedAmount): Element[] =>
    smallAncestry(page, element, MAX_WRAPPER_LENGTH, 10).filter((own) => !(heading && isWithin(heading, own)));
  const holds = new Map<Element, number | "several">();
  for (const amount of amounts) {
    for (const element of small(amount))
      holds.set(element, (holds.get(element) ?? amount.value) === amount.value ? amount.value : "several");
  }
  for (const amount of amounts) amount.wrappers = small(amount).filter((element) => holds.get(element) !== "several");
}

/** Divides the words between two amounts: by the markup where that tells, else by what they say. */
function share(view: ProductView, gap: Words[], first?: CaptionedAmount, second?: CaptionedAmount): void {
  const tail = first ? piecesFor(view, first, second, gap.slice(0, MAX_PIECES), "after") : [];
  const lead = second ? piecesFor(view, second, first, gap.slice(-MAX_PIECES).reverse(), "before").reverse() : [];
  const [after, before] = first && second ? divide(tail, lead, first, second) : [textOf(tail), textOf(lead)];
  if (first) {
    first.wordCount += wordsOnLine(first, tail);
    addCode(first, /^\W{0,2}([A-Z]{3})\b/.exec(tail[0]?.words.trim() ?? "")?.[1]);
    first.after = withoutSign(first, after, "after").slice(0, MAX_LABEL_LENGTH);
  }
  if (second) {
    second.wordCount += wordsOnLine(second, lead);
    addCode(second, /\b([A-Z]{3})\W{0,2}$/.exec(lead.at(-1)?.words.trim() ?? "")?.[1]);
    second.before = withoutSign(second, before, "before").slice(-MAX_LABEL_LENGTH);
    const visible = gap.filter(({ run }) => !run.hidden);
    if (first && visible.length <= MAX_PIECES)
      second.between = withoutSign(second, withoutSign(first, textOf(visible), "after"), "before");
  }
}

/**
 * The words on one side of an amount that may describe it, nearest first: those on its line, or if there are none, a
 * label on the adjoining line.
 */
function piecesFor(
  view: ProductView,
  amount: CaptionedAmount,
  other: CaptionedAmount | undefined,
  gap: Words[],
  side: Side,
): Words[] {
  const pieces = gap.filter(
    (piece) =>
      (!piece.run.hidden || amount.run.hidden) &&
      !isName(view, piece, amount) &&
      (isWrapped(amount, piece) || !isWrapped(other, piece)),
  );
  const own = pieces.filter(({ run }) => run.line === amount.run.line);
  const next = pieces.find(({ run, words }) => run.line !== amount.run.line && words.trim() !== amount.sign);
  if (!next || own.some(({ words }) => /\p{L}{3}/u.test(words.replace(amount.sign ?? "", "")))) return own;
  const line = pieces.filter(({ run }) => run.line === next.run.line);
  const text = textOf(side === "before" ? line.toReversed() : line);
  const reaches =
    side === "after"
      ? isWrapped(amount, next)
      : isMarkedAsLabel(next) || (isWrapped(amount, next) && readsAsLabel(text));
  return reaches && text.length <= MAX_LABEL_LENGTH ? [...own, ...line] : own;
}

function isWrapped(amount: CaptionedAmount | undefined, { run }: Words): boolean {
  const outermost = amount?.wrappers.at(-1);
  return outermost !== undefined && isWithin(run.element, outermost);
}

/** Splits the text between two amounts into the words that follow the first and those that lead up to the second. */
function divide(tail: Words[], lead: Words[], first: PlacedAmount, second: PlacedAmount): [string, string] {
  const ownTail = textOf(tail.filter((piece) => !lead.includes(piece)));
  const shared = tail.filter((piece) => lead.includes(piece));
  const rest = textOf(lead);
  // In "ex. VAT (£12 inc. VAT)", only what follows the bracket is about the second amount.
  const bracket = first.run.line === second.run.line ? rest.search(/[([][^)\]]*$/) : -1;
  const isContested = shared.length > 0 && (shared[0]?.run.line === first.run.line || first.value === second.value);
  const cut = bracket >= 0 ? bracket : isContested ? lengthOfTail(textOf(shared), first.value < second.value) : 0;
  return [`${ownTail} ${rest.slice(0, cut)}`.trim(), rest.slice(cut).trim()];
}

function wordsOnLine({ run }: PlacedAmount, pieces: Words[]): number {
  return textOf(pieces.filter((piece) => piece.run.line === run.line)).match(/\p{L}{3,}/gu)?.length ?? 0;
}

function isMarkedAsLabel({ words, run }: Words): boolean {
  const isCell =
    words.length < MAX_CELL_LENGTH && ancestry(run.element, 2).some(({ name }) => /^(t[dh]|dt)$/.test(name));
  return isCell || /[:：]\s*$/.test(words);
}

/**
 * Whether words are a product's name or a link, and so no label. A product may be called "Gift card" or "Club chair".
 */
function isName({ heading, card }: ProductView, { run }: Words, amount: PlacedAmount): boolean {
  // In a table of details, a label may link to its explanation.
  if (!card && /^(t[dh]|dt)$/.test(ancestry(run.element, 2)[1]?.name ?? "")) return false;
  return ancestry(run.element, 4).some(
    (element) =>
      (element === heading || isLink(element) || /^h[1-3]$/.test(element.name)) && !isWithin(amount.element, element),
  );
}

function textOf(pieces: Words[]): string {
  return foldText(pieces.map(({ words }) => words).join(" "));
}

/** A currency code beside the amount, as in `$82 CAD`, joins its sign. */
function addCode(amount: PlacedAmount, code: string | undefined): void {
  if (code && !amount.sign?.includes(code) && findCurrencySigns(`1 ${code}`).length > 0)
    amount.sign = `${amount.sign ?? ""} ${code}`.trim();
}

/** The sign may stand in a piece of its own, among the words. */
function withoutSign({ sign = "" }: PlacedAmount, words: string, side: Side): string {
  const signs = foldText(sign).split(" ");
  const parts = words.split(" ");
  const isWord = (part: string): boolean => !signs.includes(part);
  if (!parts.some(isWord)) return "";
  return (
    side === "after" ? parts.slice(parts.findIndex(isWord)) : parts.slice(0, parts.findLastIndex(isWord) + 1)
  ).join(" ");
}

/**
 * Merges an amount with its copy for screen readers, which follows it directly. It keeps the label before the first,
 * and the unit after the second.
 */
function withoutRepeats(amounts: CaptionedAmount[]): CaptionedAmount[] {
  const kept: CaptionedAmount[] = [];
  for (const amount of amounts) {
    const { value, between, run, element, after, wrappers } = amount;
    const last = kept.at(-1);
    const isRepeat =
      last?.value === value && between === "" && last.run.line === run.line && last.run.hidden === run.hidden;
    if (isRepeat)
      Object.assign(last, { copy: element, after, wrappers: [...new Set([...wrappers, ...last.wrappers])] });
    else kept.push(amount);
  }
  return kept;
}
