// What a page shows of stock: a label, a notice, or a button that can be pressed.
import type { Element } from "domhandler";
import { groupBy } from "../../model/collections.ts";
import { elementText } from "../../page/element-text.ts";
import { type Availability, availability } from "../../values/availability.ts";
import { foldText } from "../../values/text.ts";
import { ancestry, isWithin, namesOf } from "../names.ts";
import type { ProductView } from "../view.ts";
import * as named from "../vocabulary/names.ts";
import { AWAITED, DAYS_OR_WEEKS, OTHER_STOCK, STOCK_LABEL } from "../vocabulary/page.ts";
import { phrases } from "../vocabulary/phrases.ts";
import { contentsOf, smallAncestry } from "./contents.ts";
import { buyButtons } from "./price.ts";
import { isBuyButtonText } from "./regions.ts";
import { nearness, type Run } from "./text.ts";
import { isDisabled } from "./visibility.ts";
import { conditionIn } from "./wording.ts";

export interface StockStatement {
  /** Undefined where a label is followed by words that name no state, such as "2–3 days". */
  state?: Availability;
  text: string;
  element: Element;
  /**
   * A `label` says what the stock is. A `notice` is named for one state, so it may be on every page and shown by a
   * style sheet. A `badge` nearly always is.
   */
  kind: "label" | "notice" | "badge";
}

export interface ShownStock {
  /** The nearest to the heading first. */
  statements: StockStatement[];
  /** A buy button that can be pressed. */
  button?: Element;
  /** With no such button: "Back in stock soon", or "Notify me". */
  awaited?: StockStatement;
}

const LABEL = new RegExp(String.raw`^${phrases(STOCK_LABEL)}\s*(?:[:：]\s*|$)`);
const OTHER = new RegExp(phrases(OTHER_STOCK));
const AWAITS = new RegExp(String.raw`^\W?${phrases(AWAITED)}`);
const LEAD_TIME = new RegExp(String.raw`^\d+(?: ?\S{1,3} ?\d+)? (?:\p{L}+ )?${phrases(DAYS_OR_WEEKS)}\.?$`, "u");
const SIZE = /^(\d?X*[SML]|(EU |UK |US )?\d{1,3}([.,]5)?)\W{0,2}$/;
const MAX_LINE_LENGTH = 90;
const MAX_PHRASE_LENGTH = 40;
const MAX_BOX_LENGTH = 150;
const MAX_PICKER_LENGTH = 300;
/** The `nearness` within which any phrase about stock is taken to be the product's. */
const NEAR = 0.7;
const PRICE_REACH = 300;

export function shownStock(view: ProductView): ShownStock {
  return view.once("shown stock", () => findStock(view));
}

function findStock(view: ProductView): ShownStock {
  const text = view.text();
  const price = view.prices()[0]?.amount.run;
  const near = (run: Run): number =>
    view.card || (price && Math.abs(run.offset - price.offset) < PRICE_REACH)
      ? Math.max(NEAR, nearness(text, run))
      : nearness(text, run);
  const button = buyButtons(view).find((run) => near(run) > 0.1 && !ancestry(run.element, 4).some(isDisabled));
  // A buy column may come far ahead of the heading. Where its button counts, so does a label beside that.
  const isInReach = (run: Run): boolean =>
    near(run) >= 0.2 || (button !== undefined && Math.abs(run.offset - button.offset) < PRICE_REACH);
  const lines = [
    ...groupBy(
      text.runs.filter((run) => !run.hidden && isInReach(run)),
      ({ line }) => line,
    ).values(),
  ];
  const statements = lines
    .flatMap((runs, index) =>
      statementsIn(view, runs, lines[index - 1], near(runs[0])).map((statement) => ({
        statement,
        near: near(runs[0]),
      })),
    )
    .sort((a, b) => b.near - a.near)
    .map(({ statement }) => statement);
  const awaited = button
    ? undefined
    : text.runs.find(
        (run) =>
          !run.hidden &&
          near(run) >= NEAR &&
          run.text.length <= MAX_PHRASE_LENGTH &&
          AWAITS.test(foldText(run.text)) &&
          !isInPicker(view, run.element),
      );
  return { statements, button: button?.element, awaited: awaited && asStatement(view, awaited) };
}

function asStatement(view: ProductView, { text, element }: Run): StockStatement {
  const kind = isNamedForStock(namesAround(view, element)) && element.name !== "button" ? "label" : "notice";
  return { text, element, kind, state: "out_of_stock" };
}

function statementsIn(view: ProductView, runs: Run[], above: Run[] | undefined, near: number): StockStatement[] {
  const own = runs.filter(({ text }) => !isBuyButtonText(text)).map(withoutOtherStock);
  const last = own.at(-1);
  if (!last || (view.heading && isWithin(last.element, view.heading)) || headsOtherStock(above)) return [];
  const line = textOf(own);
  const [label] = LABEL.exec(foldText(line.slice(0, MAX_PHRASE_LENGTH))) ?? [];
  const isLabelled = label !== undefined || (above !== undefined && isBareLabel(textOf(above)));
  if (isBareLabel(line)) return [];

  const found = phrasesIn(own, label !== undefined);
  // The line below a label may be about anything, so there only a lead time counts as its value.
  const isLabelsValue = label
    ? label.includes(":") && !label.startsWith("status")
    : isLabelled && LEAD_TIME.test(foldText(line));
  const isUnreadable = found.length === 0 && isLabelsValue && near >= NEAR;
  if (isUnreadable) return [{ text: line, element: last.element, kind: "label" }];
  return found.flatMap((phrase) => {
    const { text, element, state } = phrase;
    const names = namesAround(view, element);
    const isButton = element.name === "input" || ancestry(element, 3).some(({ name }) => name === "button");
    const isNamed = isNamedForStock(names);
    if (isInPicker(view, element) || conditionIn(foldText(line)) || OTHER.test(`${foldText(text)} ${names.join(" ")}`))
      return [];
    if (!(isLabelled || isNamed || isButton || near >= NEAR)) return [];
    // A sentence or a link that nothing marks as being about stock may be about anything.
    if (!isLabelled && !isNamed && (text.length > MAX_PHRASE_LENGTH || (state === "in_stock" && element.name === "a")))
      return [];
    return { ...phrase, kind: isLabelled ? "label" : statementKind(names, isButton) };
  });
}

/** Drops the second sentence of "Sold out online. Check in store", so that the first still counts. */
function withoutOtherStock(run: Run): Run {
  const [first = "", second] = run.text.length <= MAX_LINE_LENGTH ? run.text.split(/(?<=\p{L}{3}[.!]) /u) : [];
  return second && OTHER.test(foldText(second)) ? { ...run, text: first } : run;
}

/** A heading such as "Pickup". */
function headsOtherStock(line: Run[] = []): boolean {
  const [run] = line;
  const isHeading = run !== undefined && /^(h[2-6]|dt|legend)$/.test(run.element.name);
  return isHeading && run.text.length <= MAX_PHRASE_LENGTH && OTHER.test(foldText(run.text));
}

/**
 * The phrases of a line that state the stock: its parts that are named for stock, else the whole line. The whole line
 * prevails where it says something else, as in "Notify me when <b>in stock</b>".
 */
function phrasesIn(runs: Run[], hasLabel: boolean): Omit<StockStatement, "kind">[] {
  const line = textOf(runs);
  const isShort = line.length <= MAX_LINE_LENGTH;
  const whole = isShort
    ? (stateOf(line) ?? (hasLabel ? stateOf(line.replace(/^[^:：]*[:：]/, "")) : undefined))
    : undefined;
  const parts = runs.flatMap(({ text, element }) => {
    const state = runs.length > 1 && text.length <= MAX_PHRASE_LENGTH ? stateOf(text) : undefined;
    return state ? { text, element, state } : [];
  });
  const marked = parts.filter(({ element }) => isNamedForStock([namesOf(element)]));
  if (marked.length > 0 && marked.some(({ state }) => state === (whole ?? state))) return marked;
  const { element } = parts.find(({ state }) => state === whole) ?? (runs.at(-1) as Run);
  return whole ? [{ text: line, element, state: whole }] : [];
}

function isBareLabel(text: string): boolean {
  return text.length <= MAX_PHRASE_LENGTH && foldText(text).replace(LABEL, "") === "";
}

function isNamedForStock(names: string[]): boolean {
  return names.some((own) => named.STOCK.test(own) || named.STOCK_STATE.test(own));
}

/** A size or a colour can be sold out while the product is not. */
function isInPicker({ page }: ProductView, element: Element): boolean {
  const small = smallAncestry(page, element, MAX_PICKER_LENGTH, 4);
  const isSize = (level: Element): boolean =>
    level.name === "li" && level !== element && SIZE.test(elementText(level).replace(elementText(element), "").trim());
  const isPicker = (level: Element): boolean =>
    /^(option|radio)$/.test(level.attribs.role ?? "") ||
    (level.name !== "form" && small.includes(level) && (named.OPTIONS.test(namesOf(level)) || isSize(level)));
  const isOwnBox = (level: Element): boolean =>
    isNamedForStock([namesOf(level)]) && !named.STOCK_STATE.test(namesOf(level)) && !isPicker(level);
  const nearest = ancestry(element, 4).find((level) => level.name === "label" || isPicker(level) || isOwnBox(level));
  return nearest !== undefined && !isOwnBox(nearest);
}

function textOf(runs: Run[]): string {
  return runs.map(({ text }) => text).join(" ");
}

function statementKind(names: string[], isButton: boolean): StockStatement["kind"] {
  const tokens = names.flatMap((own) => own.split(" | "));
  if (tokens.some((token) => named.BADGE.test(token)) && !isButton) return "badge";
  const isNeutral = tokens.some((token) => named.STOCK.test(token) && !named.STOCK_STATE.test(token));
  // An element without a class or an id is hardly hidden by a style sheet, so it is taken to be shown.
  return isNeutral || tokens.length === 0 ? "label" : "notice";
}

function namesAround({ page }: ProductView, element: Element): string[] {
  const { length } = contentsOf(page, element);
  return [element, ...smallAncestry(page, element, Math.min(MAX_BOX_LENGTH, 2 * length), 3).slice(1)]
    .map(namesOf)
    .filter(Boolean);
}

export function stateOf(text: string): Availability | undefined {
  const reading = availability.read(text, {});
  return reading.status === "read" ? (reading.value as Availability) : undefined;
}
