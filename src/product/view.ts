import { type Element, isTag } from "domhandler";
import { remember } from "../model/collections.ts";
import type { Page } from "../page/page.ts";
import { declaredProducts } from "./declared/products.ts";
import { kindOf, type PageKind } from "./kind.ts";
import { ancestry, overlaps } from "./names.ts";
import { type ChosenOffer, chooseOffer } from "./offers/choose.ts";
import type { Offer } from "./offers/offer.ts";
import { shopifyVariants } from "./offers/shopify.ts";
import { embeddedVariations } from "./offers/variations.ts";
import type { Scope } from "./scope.ts";
import { tokensOf } from "./shown/amounts.ts";
import { type CaptionedAmount, withCaptions } from "./shown/captions.ts";
import { contentsOf, isShort } from "./shown/contents.ts";
import { type Grid, gridsOf } from "./shown/grids.ts";
import { headingOf } from "./shown/heading.ts";
import { type RankedAmount, rankPrices } from "./shown/price.ts";
import { relate } from "./shown/price-tags.ts";
import { isFrame, type Region, regionOf } from "./shown/regions.ts";
import { type ShownAmount, withRole } from "./shown/roles.ts";
import { isStyled } from "./shown/style-rules.ts";
import { type ShownText, shownText } from "./shown/text.ts";
import { isMarkedHidden, isMarkedStruck } from "./shown/visibility.ts";
import { type Stock, stockOf } from "./stock.ts";

/** Enough text around an amount to hold its label and the rest of its price tag. */
const CONTEXT_LENGTH = 120;
const MAX_TAG_LENGTH = 2000;
/** A strike further up is more likely a tag that was never closed. */
const STRIKE_REACH = 5;

interface ViewOptions {
  card?: Element;
  buyBox?: Element;
  ignoresOffers?: boolean;
}

/** The view of a page, or of the one card of a listing that a record is read from. */
export function viewOf({ page, element }: Pick<Scope, "page" | "element">, locale?: string): ProductView {
  const views = page.memo(`views ${locale}`, () => new Map());
  return remember(views, element, () => new ProductView(page, locale, { card: element }));
}

/** What a page means. Each answer is worked out when it is first asked for, and parses only as much as it needs. */
export class ProductView {
  readonly page: Page;
  readonly locale: string | undefined;
  /** The card that this is a view of. Everything in it is its product's own. */
  readonly card: Element | undefined;
  /** The element whose text it reads by default: the card or the buy box. Undefined for the whole page. */
  readonly #part: Element | undefined;
  readonly #answers = new Map<string, Map<object | undefined, unknown>>();
  readonly #hidden: Map<Element, boolean>;
  readonly #ignoresOffers: boolean;

  constructor(page: Page, locale: string | undefined, { card, buyBox, ignoresOffers = false }: ViewOptions) {
    this.page = page;
    this.locale = locale;
    this.card = card;
    this.#part = card ?? buyBox;
    this.#ignoresOffers = ignoresOffers;
    // What is hidden is the same for the page and for its boxes. Inside a card, only the card's own markup counts.
    this.#hidden = card ? new Map() : page.memo("hidden", () => new Map());
  }

  /** The element that names the product. */
  get heading(): Element | undefined {
    return this.card ? undefined : headingOf(this.page);
  }

  kind(): PageKind {
    return this.once("kind", () => kindOf(this));
  }

  region(node: Element): Region {
    return this.card ? "main" : regionOf(this.page, node);
  }

  /** Not shown when the page opens. Some pages hide all of themselves until a script has run, which does not count. */
  isHidden(node: Element): boolean {
    if (node === this.card) return false;
    let hidden = this.#hidden.get(node);
    if (hidden === undefined) {
      const { parent } = node;
      hidden =
        (parent !== null && isTag(parent) && this.isHidden(parent)) ||
        ((isMarkedHidden(node) || isStyled(this.page, node, "hidden")) &&
          (this.card !== undefined || !isFrame(this.page, node)));
      this.#hidden.set(node, hidden);
    }
    return hidden;
  }

  isStruck(node: Element): boolean {
    return ancestry(node, STRIKE_REACH).some((level) => isMarkedStruck(level) || isStyled(this.page, level, "struck"));
  }

  /** The text under an element. By default, the text of the product's own region. */
  text(scope = this.#whole): ShownText {
    return this.once("text", () => shownText(this, scope), scope);
  }

  /** Whole amounts in reading order, each with its role. By default, those of the product's own region. */
  amounts(scope = this.#whole): ShownAmount[] {
    return this.once("amounts", () => this.#withRoles(this.#captioned(scope)), scope);
  }

  /** The amounts of the price tag that an element is in, or holds. It reads no more of the page than that. */
  amountsAround(node: Element): ShownAmount[] {
    return this.amounts(this.#boxAround(node));
  }

  /** Whether `amountsAround` would read little. A price that stands bare in a long page has all of that around it. */
  hasSmallTag(node: Element): boolean {
    const { length } = contentsOf(this.page, node);
    const isTooLong = (box: Element): boolean => !isShort(this.page, box, length + MAX_TAG_LENGTH);
    const box = this.#boxAround(node, isTooLong);
    return !isTooLong(box) && this.#givesContext(box, node);
  }

  /** The amounts that an element holds, or is a part of. With `isAmount`, a bare number in it counts as one. */
  amountsAt(node: Element, { isAmount = false } = {}): ShownAmount[] {
    const at = (amounts: ShownAmount[]): ShownAmount[] =>
      amounts.filter(({ element, copy }) => overlaps(element, node) || (copy && overlaps(copy, node)));
    const found = at(this.amountsAround(node));
    if (found.length > 0 || !isAmount) return found;
    return this.once(
      "bare amounts",
      () => at(this.#withRoles(withCaptions(this, tokensOf(this, this.text(this.#boxAround(node)).runs, node)))),
      node,
    );
  }

  /** The value of every amount in the product's own region, whatever its role. */
  numbersShown(): Set<number> {
    return this.once("numbers", () => new Set(this.#captioned(this.#whole).map(({ value }) => value)));
  }

  /** The amounts that could be the price, the most prominent first. */
  prices(): RankedAmount[] {
    return this.once("prices", () => rankPrices(this));
  }

  /** The offers that structured data declares, and those that a variant picker embeds. */
  offers(): Offer[] {
    return this.once("offers", () =>
      this.card || this.#ignoresOffers
        ? []
        : [
            ...declaredProducts(this).flatMap(({ offers }) => offers),
            ...this.#variations,
            ...shopifyVariants(this.page),
          ],
    );
  }

  /**
   * The same view, but with no offers. Code that builds the offers must ask this one what the page shows: `amounts` asks
   * `offers` which of a net and a gross amount the shop sells by, so the two would call each other without end.
   */
  withoutOffers(): ProductView {
    if (this.card) return this;
    const options = { buyBox: this.#part, ignoresOffers: true };
    return this.once("without offers", () => new ProductView(this.page, this.locale, options));
  }

  /** The offer whose price is the price, as far as the page's data tells. */
  offer(): ChosenOffer | undefined {
    return this.once("offer", () => {
      if (this.card) return undefined;
      const choices = [
        chooseOffer(this, this.#variations),
        ...declaredProducts(this).map(({ choice }) => choice()),
        chooseOffer(this, shopifyVariants(this.page)),
      ];
      return (
        choices.find((choice) => choice?.isSelectedByUrl) ??
        choices.find((choice) => choice?.offer.price !== undefined) ??
        choices.find(Boolean)
      );
    });
  }

  /** The URL selects one variant, and the page as it was sent shows another until a script has run. */
  showsAnotherVariant(): boolean {
    const [choice, shown] = [this.offer(), this.prices()[0]?.amount];
    if (!choice?.isSelectedByUrl || !shown || (shown.value === choice.offer.price && !shown.isLowest)) return false;
    return shown.isLowest === true || this.offers().some(({ price }) => price === shown.value);
  }

  stock(): Stock {
    return this.once("stock", () => stockOf(this));
  }

  /** Grids of products, the main one first. */
  cards(): Element[][] {
    return this.grids().map(({ cards }) => cards);
  }

  grids(): Grid[] {
    return this.once("grids", () => gridsOf(this, this.#whole));
  }

  /** Work on this view that several callers share. */
  once<T>(question: string, answer: () => T, about?: object): T {
    return remember(
      remember(this.#answers, question, () => new Map()),
      about,
      answer,
    );
  }

  get #whole(): Element {
    return this.#part ?? (this.page.document.children.find(isTag) as Element);
  }

  get #variations(): Offer[] {
    return this.once("variations", () => embeddedVariations(this));
  }

  /** The nearest box that has enough text around the node, within its card or region. `stopsAt` ends the search sooner. */
  #boxAround(node: Element, stopsAt?: (box: Element) => boolean): Element {
    for (let box = node; ; ) {
      if (stopsAt?.(box) || box === this.card || this.#givesContext(box, node)) return box;
      const { parent } = box;
      if (!parent || !isTag(parent) || this.region(parent) !== this.region(node)) return box;
      box = parent;
    }
  }

  #givesContext(box: Element, node: Element): boolean {
    return contentsOf(this.page, box).length >= contentsOf(this.page, node).length + CONTEXT_LENGTH;
  }

  #withRoles(amounts: CaptionedAmount[]): ShownAmount[] {
    return relate(
      this,
      amounts.map((amount) => withRole(this, amount)),
    );
  }

  #captioned(scope: Element): CaptionedAmount[] {
    return this.once("captioned", () => withCaptions(this, tokensOf(this, this.text(scope).runs)), scope);
  }
}
