// What names a record from run to run. A URL does not: a product gets a new slug, or a second category.
import type { Value } from "../../model/record.ts";
import type { Offer } from "../../product/offers/offer.ts";
import { type ProductView, viewOf } from "../../product/view.ts";
import type { FieldRules, Strategy } from "../../spec/format.ts";
import { impliedType, type Spec } from "../../spec/spec.ts";
import { resolveUrl } from "../../values/url.ts";
import { matchesOf } from "../candidates/selectors.ts";
import { type Example, scopeOf } from "../example.ts";
import { Trial } from "../trial.ts";

export interface Identity {
  identity?: string[];
  /** A field that is there only to name the record. */
  fields?: Record<string, FieldRules>;
}

type ValuesOf = (name: string) => Value[];

const ID_ATTRIBUTE = /^data-(product[-_]?id|id[-_]product|(product[-_])?sku|pid|asin|(item|entity)[-_]?id)$/;
const CANONICAL: Strategy = { type: "css", selector: 'link[rel="canonical"]', attribute: "href" };
const LAST_SEGMENT = "/([^/?#]+)/?(?:[?#]|$)";

/** The SKU, else the canonical link. `values` gives what the draft reads for a field on each example. */
export function productIdentity(spec: Spec, examples: Example[], values: ValuesOf, mayAddField: boolean): Identity {
  const views = examples.map(({ page }) => viewOf({ page }, spec.locale));
  // Where a URL selects a variant, only that URL names the record.
  if (views.some((view) => view.offer()?.isSelectedByUrl && view.offers().length > 1)) return {};
  // One product may be among the examples under two URLs.
  const products = examples.map(({ page, values: { title, price } }) =>
    title && price ? `${title} ${price}` : page.input.source,
  );
  const skus = spec.fields.sku && spec.fields.sku.strategies[0]?.type !== "url" ? values("sku") : [null];
  if (tellsApart(skus, products) && !views.some((view, index) => isVariantsSku(view, skus[index])))
    return { identity: ["sku"] };
  const links = mayAddField && !spec.fields.url ? readAs("url", CANONICAL, spec, examples) : [null];
  const isUsable = tellsApart(links, products) && !links.some((link) => /^https?:\/\/[^/]+\/?$/.test(String(link)));
  return isUsable ? { identity: ["url"], fields: { url: { strategies: [CANONICAL, { type: "url" }] } } } : {};
}

/** The id that a card carries, else the part of its link that does not depend on the listing, else the fields as they are. */
export function listingIdentity(spec: Spec, examples: Example[], values: ValuesOf, mayAddField: boolean): Identity {
  const [link] = spec.fields.url?.strategies ?? [];
  const scope = examples[0] && scopeOf(spec, examples[0]);
  if (mayAddField && link && scope?.element) {
    // A button may have the id too, but not once its product is sold out.
    const byAttribute = [scope.element, ...matchesOf("div, article", scope).slice(0, 2)].flatMap(({ attribs }, index) =>
      Object.keys(attribs)
        .filter((name) => ID_ATTRIBUTE.test(name))
        .map((attribute): Strategy => ({ type: "css", selector: index ? `[${attribute}]` : ":scope", attribute })),
    );
    const byLink = idPatterns(values("url"), scope.page.input.url).map((pattern) => ({ ...link, pattern }));
    const id = [...byAttribute, ...byLink].find((one) =>
      tellsApart(readAs("product_id", one, spec, examples), values("url")),
    );
    // The whole link is the fallback: if links change form, records keep an identity, and the fallback's wins raise an
    // alert.
    if (id)
      return { identity: ["product_id"], fields: { product_id: { strategies: "pattern" in id ? [id, link] : [id] } } };
  }
  return { identity: distinctFields(spec, examples, values) };
}

/** A variant's SKU changes when that variant sells out. */
function isVariantsSku(view: ProductView, sku: Value | undefined): boolean {
  const isVariant = ({ variant, urls }: Offer): boolean =>
    variant !== undefined || /variant/i.test(urls.join()) || view.offers().length > 1;
  return view.offers().some((offer) => offer.codes.includes(String(sku)) && isVariant(offer));
}

/** Every record has a value, and no two `things` share one. */
function tellsApart(values: Value[], things: Value[]): boolean {
  return !values.includes(null) && values.every((value, index) => things[values.indexOf(value)] === things[index]);
}

function readAs(name: string, strategy: Strategy, spec: Spec, examples: Example[]): Value[] {
  const trial = new Trial({ ...spec, fields: { [name]: { type: impliedType(name), strategies: [] } } }, name);
  return examples.map((example) => trial.result(strategy, example).value);
}

/** Links may repeat the listing's category, in their path or their query, or give their position in it. */
function idPatterns(urls: Value[], listingUrl = ""): string[] {
  const links = urls.flatMap((url) => resolveUrl(String(url)) ?? []);
  const count = (part: "pathname" | "search"): number => new Set(links.map((link) => link[part])).size;
  const params = [...(links[0]?.searchParams.keys() ?? [])];
  if (count("pathname") === 1)
    return params
      .filter((name) => params.length > 1 && /^\w*(id|sku)$/i.test(name))
      .map((name) => `[?&]${name}=([^&#]+)`);
  const listing = resolveUrl(listingUrl)?.pathname.replace(/\/?$/, "/") ?? "/";
  if (listing !== "/" && links.some(({ pathname }) => pathname.startsWith(listing))) return [LAST_SEGMENT];
  return links.some(({ search }) => search !== "") ? ["^([^?#]+)"] : [];
}

/** The field that best tells the records of a page apart, else all the text fields together. */
function distinctFields(spec: Spec, examples: Example[], values: ValuesOf): string[] | undefined {
  const rank = (name: string): number =>
    [/^(sku|id|gtin|ean|upc|isbn)/, /url|link|href/, /name|title/, /./].findIndex((kind) => kind.test(name));
  const complete = Object.keys(spec.fields)
    .filter((name) => !/price|availability|currency/.test(name) && !values(name).includes(null))
    .sort((a, b) => rank(a) - rank(b));
  // A listing may show one product twice, and a link still names it.
  const isUnique = (name: string): boolean =>
    new Set(values(name).map((value, index) => `${examples[index]?.page.input.source} ${value}`)).size >
    examples.length - (name === "url" ? examples.length / 2 : 1);
  const unique = complete.find(isUnique);
  return unique ? [unique] : complete.length > 0 ? complete : undefined;
}
