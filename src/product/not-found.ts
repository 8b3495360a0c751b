// Pages that answer 200, and say that there is nothing here.
import type { Element } from "domhandler";
import { elementText } from "../page/element-text.ts";
import type { Page } from "../page/page.ts";
import { compileSelector } from "../page/selector.ts";
import { foldText } from "../values/text.ts";
import { ownValues, textOf } from "./declared/item.ts";
import { jsonLd } from "./declared/json-ld.ts";
import { mainProductOf } from "./declared/main-product.ts";
import { ancestry, isWithin } from "./names.ts";
import type { Run } from "./shown/text.ts";
import { isMarkedHidden } from "./shown/visibility.ts";
import type { ProductView } from "./view.ts";
import * as said from "./vocabulary/page.ts";
import { phrases } from "./vocabulary/phrases.ts";

const TITLE = compileSelector("title");
const HEADING = compileSelector("h1");
const FILLER = new RegExp(phrases(said.NOT_FOUND_FILLER), "g");
const SAYS_NOT_FOUND = new RegExp(`^${phrases(said.NOT_FOUND)}$`);
const SOUNDS_NOT_FOUND = new RegExp(
  String.raw`^\W?${phrases(said.APOLOGY)}|${phrases(said.LOST)}|^(?=.*${phrases(said.THIS_PAGE)}).*${phrases(said.DENIAL)}`,
);
const SAYS_EMPTY = new RegExp(String.raw`^\W?(?:${phrases(said.APOLOGY)}\W+)?${phrases(said.NO_PRODUCTS)}`);
const MAX_NOTICE_LENGTH = 160;

/**
 * Whether a page that declares no product says that it does not exist. A product may be called "Oops", so such a
 * heading does not count if a price follows it before any other heading.
 */
export function readsAsNotFound(view: ProductView): boolean {
  const { heading } = view;
  const { runs, origin = 0 } = view.text();
  if (!view.stock().state && runs.some(isNotFoundNotice)) return true;
  if (!heading || !soundsNotFound(heading)) return false;
  const price = view.prices()[0]?.amount.run;
  const isHeading = (element: Element): boolean => /^h[1-6]$/.test(element.name) && !isWithin(element, heading);
  const between = runs.filter((run) => price && run.offset > origin && run.offset < price.offset);
  return !price || price.offset < origin || between.some(({ element }) => ancestry(element, 2).some(isHeading));
}

/** "Whoops, our bad", "This product is no longer available". */
export function soundsNotFound(heading: Element): boolean {
  const text = foldText(elementText(heading));
  return text.length <= MAX_NOTICE_LENGTH && (SOUNDS_NOT_FOUND.test(text) || SAYS_EMPTY.test(text));
}

/** The notice, such as "No products found", on a listing that has no grid and no price. */
export function emptyListingNotice(view: ProductView): string | undefined {
  if (view.grids().some(({ isAside }) => !isAside) || view.prices().length > 0) return undefined;
  return view
    .text()
    .runs.find(({ text, hidden }) => !hidden && text.length <= MAX_NOTICE_LENGTH && SAYS_EMPTY.test(foldText(text)))
    ?.text;
}

/** Outside a heading, a bare "Not found" may be a search box's. */
function isNotFoundNotice({ text, hidden, element }: Run): boolean {
  const isEmphatic = /^h\d$/.test(element.name) || text.split(" ").length > 2;
  return !hidden && isEmphatic && saysNotFound(text);
}

/** The title or first heading of a page that says it does not exist. It parses the page only as far as those. */
export function notFoundSign(page: Page): string | undefined {
  return page.memo("not found", () => {
    const [title, heading] = [TITLE, HEADING].map((selector) => page.first(selector));
    const isShown = (element: Element): boolean => element === title || !ancestry(element).some(isMarkedHidden);
    const texts = [heading, title].flatMap((element) =>
      element && isShown(element) ? elementText(element).replace(/\s+/g, " ").trim() : [],
    );
    const sign = texts.find(saysNotFound);
    if (sign === undefined) return undefined;
    // A book or a shirt may have such a name, and a script-built page such a title until its product is loaded.
    const product = mainProductOf(jsonLd.graphs({ page }).graph, page);
    const name = foldText((product && textOf(ownValues(product, "name"))) ?? "");
    return name && texts.some((text) => foldText(text).includes(name)) ? undefined : sign;
  });
}

/**
 * The text is split at dashes and bars, which sets the shop's name aside. A bare "404" counts only at the start:
 * elsewhere it may be a model's number.
 */
function saysNotFound(text: string): boolean {
  if (text.length > MAX_NOTICE_LENGTH) return false;
  const parts = foldText(text).split(/ [-–—|·•/] |[:!.|](?!\d) ?/);
  return parts.some((part, index) => {
    const rest = part
      .replace(FILLER, " ")
      .replace(/[\s,()¡¿?。…]+/g, " ")
      .trim();
    return rest === "" ? /\b404\b/.test(part) && (index === 0 || /\p{L}/u.test(part)) : SAYS_NOT_FOUND.test(rest);
  });
}
