// What a shop's pages will look like on another day. A few examples seldom show a sale and a sell-out, so rules are
// also tried on copies that do. No copy changes the price, so that the page's data stays true.
import { type ChildNode, Element, isTag, isText, Text } from "domhandler";
import { getOuterHTML, textContent } from "domutils";
import type { RecordData } from "../model/record.ts";
import { elementText } from "../page/element-text.ts";
import { Page } from "../page/page.ts";
import { valueTypes } from "../values/types.ts";
import { ancestry, isWithin, namesOf, splitName } from "./names.ts";
import { shownPrice } from "./selling-price.ts";
import { contentsOf, smallAncestry } from "./shown/contents.ts";
import { holdsOnlyOwnProduct } from "./shown/grids.ts";
import { formerPricesOf } from "./shown/price.ts";
import type { ShownAmount } from "./shown/roles.ts";
import type { ProductView } from "./view.ts";
import * as named from "./vocabulary/names.ts";

interface Change {
  /** What takes the place of some elements. */
  edits: [Element, ChildNode[]][];
  /** What a record must read afterwards. */
  values: RecordData;
}

/** A product page or a card, with what it is known to read. */
export interface Original {
  view: ProductView;
  values: RecordData;
}

/** An original that plainly shows its price. */
interface Priced extends Original {
  price: ShownAmount;
  former?: ShownAmount;
}

const SOLD_OUT = "Out of stock";
const STOCK_BOX = /(?<!in |of |no |low )\bstock|availability/;
const BUY_BOX = /product|pdp|summary|buy|detail|info/;

const MAX_REMARK = 40;

/** One of the originals after each kind of change that they do not show themselves. */
export function changedPages<One extends Original>(
  originals: One[],
): { original: One; page: Page; values: RecordData }[] {
  const priced = originals.flatMap((original) => {
    const { view, values } = original;
    const price = values.price ? shownPrice(view) : undefined;
    if (price?.value !== Number(values.price) || !dearer(view, price).value) return [];
    const [former] = formerPricesOf(price, view.amounts());
    return { original, view, values, price: inPriceTag(view, price), former: former && inPriceTag(view, former) };
  });
  const plain = priced.find(({ former }) => !former);
  const reduced = priced.find(({ former }) => former);
  const inStock = priced.find(({ values }) => values.availability === "in_stock");
  const showsSellOut = originals.some(({ values }) => values.availability === "out_of_stock");
  const plans: [(typeof priced)[number] | undefined, (priced: Priced) => Change[]][] = [
    [reduced ? undefined : plain, saleStarts],
    [plain ? undefined : reduced, saleEnds],
    [plain, priceRange],
    [priced[0]?.view.card ? undefined : (reduced ?? priced[0]), otherProductAhead],
    [showsSellOut ? undefined : inStock, sellsOut],
  ];
  return plans.flatMap(([base, plan]) =>
    base
      ? plan(base).map((change) => ({
          original: base.original,
          page: applied(base.view.page, change),
          values: change.values,
        }))
      : [],
  );
}

/**
 * Trims an amount's wrappers to its price tag. A box that has a picture, a link or the heading is the card or the buy
 * box.
 */
function inPriceTag({ page, heading }: ProductView, amount: ShownAmount): ShownAmount {
  const holdsMore = (box: Element): boolean =>
    contentsOf(page, box).image || contentsOf(page, box).link || (heading !== undefined && isWithin(heading, box));
  return { ...amount, wrappers: amount.wrappers.filter((box) => !holdsMore(box)) };
}

/** Some shops put a struck copy before the price, and others give both amounts new names. */
function saleStarts({ values: known, view, price }: Priced): Change[] {
  const own = ownElement(price);
  const { text, value } = dearer(view, price);
  const values = { price: known.price ?? null, list_price: value };
  const renamed = [tag("span", "price-old", text), tag("span", "price-new", withSign(price))];
  const isOnlyName = price.wrappers.length < 2;
  return [
    { edits: [[own, [new Element("del", {}, [lookAlike(view, price, own)]), new Text(" "), own]]], values },
    { edits: [[own, isOnlyName ? [new Element(own.name, own.attribs, renamed)] : renamed]], values },
  ];
}

function saleEnds({ values, price, former }: Priced): Change[] {
  const isSaleOnly = (element: Element): boolean =>
    element.name === "ins" || /sale|special|promo|reduc|discount/.test(namesOf(element));
  const own = price.wrappers.findLast(isSaleOnly);
  const edits: Change["edits"] = former ? [[former.wrappers.at(-1) ?? former.element, []]] : [];
  if (own) edits.push([own, [new Text(withSign(price))]]);
  return [{ edits, values: { price: values.price ?? null } }];
}

function priceRange({ values, view, price }: Priced): Change[] {
  const own = ownElement(price);
  const top = lookAlike(view, price, own);
  return [{ edits: [[own, [own, new Text(" – "), top]]], values: { price: values.price ?? null } }];
}

/** A sidebar shows its special with the same markup as the page's own price and stock. */
function otherProductAhead({ values, view, price, former }: Priced): Change[] {
  // Cards reuse the whole price tag, with the boxes around it.
  const tagOf = ancestry(price.element).find((level) => isWithin(former?.element ?? level, level)) as Element;
  const outer = smallAncestry(view.page, tagOf, contentsOf(view.page, tagOf).length + MAX_REMARK)
    .filter((level) => !view.heading || !isWithin(view.heading, level))
    .at(-1);
  const copies = [price, former ?? []].flat().map((one) => lookAlike(view, one, outer ?? one.element, true));
  const label = view.stock().statement?.element;
  if (label) copies.push(tag(label.name, label.attribs.class ?? "", SOLD_OUT));
  const link = new Element("a", { href: "/another-product" }, [new Text("Another product")]);
  // Related products stand right beside the buy box, so only a rule within that box is safe from them.
  const levels = ancestry(price.element).slice(0, -2);
  const boxes = levels.filter(
    (level) => holdsOnlyOwnProduct(view, level) && (namesOf(level).trim() || level.name !== "div"),
  );
  const box = boxes.find((level) => BUY_BOX.test(namesOf(level))) ?? boxes[0] ?? levels.at(-1);

  const aside = new Element("aside", { class: "related-products" }, [link, ...copies]);
  return box ? [{ edits: [[box, [aside, box]]], values }] : [];
}

/** Some shops change the label and keep the button. Others drop both, and say so in the button's place. */
function sellsOut({ view }: Priced): Change[] {
  const { statement, button } = view.stock();
  const values = { availability: "out_of_stock" };
  const label = statement?.element;
  const control = button && (ancestry(button, 3).find(({ name }) => name === "button") ?? button);
  const dropped: Change["edits"] = [label ?? [], control ?? []].flat().map((one) => [one, [tag("p", "", SOLD_OUT)]]);
  if (!label) return [{ edits: dropped, values }];
  const classes = label.attribs.class
    ?.split(/\s+/)
    .filter((name) => !named.STOCK_STATE.test(splitName(name).join(" ")));
  const text = (/^[^:]+: ?/.exec(elementText(label).trim())?.[0] ?? "") + SOLD_OUT;
  const changed = new Element(label.name, { ...label.attribs, class: classes?.join(" ") ?? "" }, [new Text(text)]);
  // A label with words of its own, as in "Availability: …", or a name that suits any state, is there in every state.
  const stays = text !== SOLD_OUT || ancestry(label, 2).some((level) => STOCK_BOX.test(namesOf(level)));
  return [{ edits: [[label, [changed]]], values }, ...(stays ? [] : [{ edits: dropped, values }])];
}

function applied(page: Page, { edits, values }: Change): Page {
  const pending = new Map(edits);
  const copy = (node: ChildNode): ChildNode[] => {
    if (!isTag(node)) return isText(node) ? [new Text(node.data)] : [];
    const replacement = pending.get(node);
    if (replacement && pending.delete(node)) return replacement.flatMap(copy);
    if (node.name === "svg" || (node.name === "script" && !/ld\+json/i.test(node.attribs.type ?? ""))) return [];
    const element = new Element(node.name, node.attribs, node.children.flatMap(copy));
    for (const child of element.children) child.parent = element;
    return [element];
  };
  let html = `<!doctype html>${getOuterHTML(page.document.children.flatMap(copy), { encodeEntities: "utf8" })}`;
  if (values.availability === "out_of_stock") html = html.replace(/(?<=["/])in ?stock(?=")/gi, "OutOfStock");
  const input = { ...page.input, bytes: Buffer.from(html), contentType: "text/html; charset=utf-8" };
  return Object.assign(new Page(input), { readAt: page.readAt });
}

/** The outermost element around an amount is the price tag, which stays. The next one in is the amount's own. */
function ownElement({ wrappers, element }: ShownAmount): Element {
  return wrappers.at(-2) ?? wrappers[0] ?? element;
}

/**
 * A copy of the markup from `outer` down to the amount, showing a dearer one. Names such as `current` are dropped,
 * unless it stands for another product's price.
 */
function lookAlike(view: ProductView, amount: ShownAmount, outer: Element, isAnothers = false): Element {
  const { text, value } = dearer(view, amount);
  const copyOf = (inner: ChildNode, { name, attribs, children }: Element): Element => {
    const shared = Object.entries(attribs).filter(
      ([key, own]) => key !== "itemprop" && (key !== "id" || /\d/.test(own)),
    );
    const changed = shared.map(([key, own]) => [
      key,
      Number(own) === amount.value ? (value ?? "") : isAnothers ? own : own.replace(/\S*(current|final)\S*/gi, ""),
    ]);
    const labels = children.filter((child) => /^\D*\p{L}{3}\D*$/u.test(textContent(child)));
    return new Element(name, Object.fromEntries(changed), [...labels, inner]);
  };
  return ancestry(amount.element)
    .filter((level) => isWithin(level, outer))
    .reduce<ChildNode>(copyOf, new Text(text)) as Element;
}

/** The amount with its first digit raised. */
function dearer({ locale }: ProductView, amount: ShownAmount): { text: string; value: string | null } {
  const text = withSign(amount).replace(/\d/, (digit) => String(Number(digit) + 1));
  const reading = valueTypes.money.read(text, { locale });
  return {
    text,
    value: reading.status === "read" && Number(reading.value) > amount.value ? String(reading.value) : null,
  };
}

function withSign({ text, sign = "" }: ShownAmount): string {
  return text.includes(sign.charAt(0)) ? text : `${text} ${sign}`;
}

function tag(name: string, classes: string, text: string): Element {
  return new Element(name, { class: classes }, [new Text(` ${text} `)]);
}
