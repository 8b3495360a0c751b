// What a page says that a record's values are, with no spec to go by.
import type { RecordData } from "../model/record.ts";
import { shownCurrency } from "../product/locale.ts";
import type { Scope } from "../product/scope.ts";
import { cardProduct } from "../product/shown/card-product.ts";
import { viewOf } from "../product/view.ts";
import { resolveSpec } from "../spec/spec.ts";
import { compileSpec } from "./compile.ts";
import { readRecord } from "./record.ts";

const CARD_FIELDS = ["title", "price", "list_price", "currency"];
export const PAGE_FIELDS = [...CARD_FIELDS, "availability", "sku", "gtin", "brand"];

/** A field is absent where the page does not tell, and null where it tells that there is no such value. */
export function pageValues(scope: Scope, locale: string | undefined): RecordData {
  if (scope.data !== undefined) return {};
  const href = scope.element && cardProduct(viewOf(scope, locale)).link?.attribs.href;
  const url = href ? (URL.parse(href, scope.page.baseUrl("about:blank"))?.href ?? href) : null;
  const all: RecordData = { title: null, url, ...readWithAuto(scope, locale) };
  // `auto` picks the currency for `$` from the locale, which may be a guess. Unless the page names the currency, check
  // it against the page's source.
  const isNamed = all.currency && readWithAuto(scope, undefined).currency;
  if (all.price && !isNamed) all.currency = shownCurrency(viewOf(scope, locale)) ?? null;
  const known = Object.entries(all).filter(([name, value]) => value !== null || (name === "list_price" && all.price));
  // The copy matters: a substring of a page would keep the whole page in memory.
  return structuredClone(Object.fromEntries(known));
}

function readWithAuto(scope: Scope, locale: string | undefined): RecordData {
  const fields = Object.fromEntries(
    (scope.element ? CARD_FIELDS : PAGE_FIELDS).map((name) => [name, { strategies: [{ type: "auto" as const }] }]),
  );
  const spec = resolveSpec("auto", { version: "1.0.0", site: "page.invalid", locale, fields });
  return readRecord(compileSpec(spec), scope, {}, () => undefined).record.data;
}
