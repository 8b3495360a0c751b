import { needsAttention } from "../model/status.ts";
import { MARKS, type Mark, type OfferRow, type ProductRow, siteTag } from "../model/status-page.ts";
import { Chips, Results, Search, Select, SiteSelect, Title } from "./controls.tsx";
import { index } from "./data.ts";
import { Loaded } from "./loaded.tsx";
import { href, pageOf, productHref, type Route } from "./route.ts";
import { lengthOf, type SearchQuery, search } from "./search.ts";
import { count, counted, Message, Money, Price, Share, Standing } from "./text.tsx";
import { Unreadable } from "./unreadable.tsx";

const OFFERS_A_ROW = 6;
const MARK_LABELS: Record<Mark, string> = {
  compared: "At several sites",
  undercut: "Below our price",
  held: "Held",
  stale: "Stale",
  missing: "Gone or not seen",
  never_seen: "Never seen",
  no_spec: "No spec",
};
const ORDERS = [
  { value: "", label: "By name" },
  { value: "gap", label: "By gap (those with one)" },
];

export function Products({ route }: { route: Route }) {
  const { q = "", site, show, sort } = route.params;
  const query: SearchQuery<"products" | "gaps"> = {
    list: sort === "gap" ? "gaps" : "products",
    text: q,
    tags: site ? [siteTag(site, show || undefined)] : show ? [show] : [],
    page: pageOf(route),
  };
  // The index counts the fleet's products, but not one site's or one search's.
  const countOf = (all: number): number | undefined => (all > 0 && (site || q || sort) ? undefined : all);
  const marks = MARKS.map((mark) => ({ value: mark, label: MARK_LABELS[mark], count: countOf(index.marks[mark]) }));
  const hasOwnPrices = index.columns.price.length > 0;
  return (
    <>
      <Title>Products</Title>
      <Unreadable what="prices" />
      <Morning />
      <div class="filters">
        <Search route={route} label="Find by name, SKU or any column" />
        <SiteSelect route={route} />
        {hasOwnPrices && <Select route={route} param="sort" label="Order" choices={ORDERS} />}
      </div>
      <Chips
        route={route}
        param="show"
        label="Show"
        choices={[{ value: "", label: "All", count: countOf(lengthOf("products")) }, ...marks]}
      />
      <Loaded asked={query} load={(signal) => search(query, signal)}>
        {(found) => (
          <Results route={route} found={found} noun="product">
            <table class="products">
              <thead>
                <tr>
                  <th>Product</th>
                  {hasOwnPrices && <th class="number">Our price</th>}
                  {hasOwnPrices && <th class="number">Gap</th>}
                  <th>Retailers, cheapest first</th>
                </tr>
              </thead>
              <tbody>
                {found.rows.map((product) => (
                  <Row key={product.key} product={product} site={site} hasOwnPrices={hasOwnPrices} />
                ))}
              </tbody>
            </table>
          </Results>
        )}
      </Loaded>
      <p class="hint">
        <Message text={joinHint()} />{" "}
        {index.warnings.length > 0 && (
          <a href={href("sites")}>The watch list has {counted(index.warnings.length, "problem")}.</a>
        )}
      </p>
    </>
  );
}

/** What to look at first. */
function Morning() {
  const run = index.runs.find(({ cause }) => cause === "run");
  const troubled = index.sites.filter(({ health }) => needsAttention(health)).length;
  const tile = (number: number, label: string, target: string, tone: string) => (
    <a class={`tile card ${number > 0 ? tone : ""}`} href={target}>
      <b>{count(number)}</b> {label}
    </a>
  );
  return (
    <nav class="tiles" aria-label="Summary">
      {run &&
        tile(
          run.counts.price,
          `price ${run.counts.price === 1 ? "change" : "changes"} in the last run`,
          href("changes", { run: run.key, kind: "price" }),
          "",
        )}
      {index.columns.price.length > 0 &&
        tile(index.marks.undercut, "sold below our price", href("products", { show: "undercut", sort: "gap" }), "bad")}
      {tile(index.marks.held, "with a held value", href("products", { show: "held" }), "warn")}
      {tile(troubled, `of ${counted(index.sites.length, "site")} in trouble`, href("sites"), "bad")}
    </nav>
  );
}

function Row({ product, site, hasOwnPrices }: { product: ProductRow; site?: string; hasOwnPrices: boolean }) {
  const { key, name, code, own, gap, offers } = product;
  const shown = offersToShow(offers, site);
  return (
    <tr>
      <th scope="row">
        <a href={productHref(key)}>{name}</a>
        <small>{code}</small>
      </th>
      {hasOwnPrices && (
        <td class="number own" data-label={own.length > 0 ? "Our price" : undefined}>
          {own.map((amount) => (
            <Money key={JSON.stringify(amount)} {...amount} />
          ))}
        </td>
      )}
      {hasOwnPrices && (
        <td class="number" data-label={gap && "Gap"}>
          {gap && <Share share={gap.share} />}
        </td>
      )}
      <td class="wide">
        <ul class="offers">
          {shown.map((offer, place) => (
            <li key={place} class={offer.isCheapest && "cheapest"}>
              <small>{offer.retailer}</small>
              <Price offer={offer} /> <Standing offer={offer} />
            </li>
          ))}
          {shown.length < offers.length && (
            <li class="more">
              <a href={productHref(key)}>{count(offers.length - shown.length)} more</a>
            </li>
          )}
        </ul>
      </td>
    </tr>
  );
}

/** Of too many, the chosen site's and each currency's cheapest stay. */
function offersToShow(offers: OfferRow[], site: string | undefined): OfferRow[] {
  if (offers.length <= OFFERS_A_ROW) return offers;
  const merit = (offer: OfferRow): number => (offer.site === site ? 2 : offer.isCheapest ? 1 : 0);
  const kept = offers.toSorted((a, b) => merit(b) - merit(a)).slice(0, OFFERS_A_ROW - 1);
  return offers.filter((offer) => kept.includes(offer));
}

function joinHint(): string {
  const named = (columns: string[]): string => columns.map((name) => `\`${name}\``).join(" or ");
  const { product, price } = index.columns;
  return [
    product.length > 0
      ? `Products are joined by the column ${named(product)}, else by GTIN.`
      : "Products are joined by GTIN. To join them by a column of your own, set `status_page.product_column` in sitespec.yml.",
    price.length > 0 && `The gap is from ${named(price)} to the lowest current price that is not sold out.`,
    "A struck price is not current.",
  ]
    .filter(Boolean)
    .join(" ");
}
