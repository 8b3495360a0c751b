// One record a variant.
import { isOneOf } from "../../model/collections.ts";
import { readProduct } from "../../product/evidence/product.ts";
import { isMarkup } from "../../product/markup.ts";
import { type Variant, variantsOf } from "../../product/offers/variants.ts";
import { viewOf } from "../../product/view.ts";
import { isNamedLike, variantParameters } from "../../release/row-picks.ts";
import type { FieldRules, SpecFile, Strategy } from "../../spec/format.ts";
import type { ListedRow } from "../../spec/source-plan.ts";
import type { ExamplePage } from "../example.ts";
import type { Draft } from "./draft.ts";

const AUTO: Strategy = { type: "auto" };
/** A page shows these of one variant at most, so no selector may stand in for `auto`. */
const OF_A_VARIANT = ["sku", "title", "variant", "price", "list_price", "availability", "gtin", "url"];
const ALWAYS = ["sku", "title", "variant", "price", "list_price", "availability"];

export function variantsIn({ page }: ExamplePage): Variant[] {
  return isMarkup(page) ? variantsOf(viewOf({ page })) : [];
}

/** A row that has the product's own code, or none, means the page's price. */
export function meansVariant({ url, columns }: ListedRow, one: ExamplePage): boolean {
  const variants = variantsIn(one);
  const names = variants.flatMap(({ code, gtin, label }) => [code, gtin, label].map((name) => name?.toLowerCase()));
  const parameters = variants.flatMap(({ url: own }) => [...(URL.parse(own ?? "", url)?.searchParams.keys() ?? [])]);
  const isNaming = ([column, value]: [string, string]): boolean =>
    value !== "" && (names.includes(value.toLowerCase()) || isNamedLike(column, "variant"));
  return (
    variants.length > 0 &&
    (Object.entries(columns).some(isNaming) || variantParameters(url).some(([name]) => parameters.includes(name)))
  );
}

export function byVariant({ file, readings }: Draft): SpecFile {
  const { fields: drafted = {}, identity: _ofProducts, ...rest } = file;
  const rulesOf = (name: string): FieldRules => {
    const { strategies = [], ...rules } = drafted[name] ?? {};
    if (OF_A_VARIANT.includes(name)) return { ...rules, strategies: [AUTO] };
    const ofProduct = strategies.map((one) =>
      isOneOf(one.type, "auto", "const", "url") ? one : { ...one, scope: "parent" as const },
    );
    return { ...rules, strategies: ofProduct };
  };
  const names = new Set([...ALWAYS, ...Object.keys(drafted)]);
  // A variant always has a code, so only the products without any decide.
  const hasCodes = [...readings].every(
    ([one, { records }]) =>
      !records || variantsIn(one).length > 0 || readProduct(viewOf({ page: one.page })).sku !== undefined,
  );
  if (hasCodes) names.delete("url");
  return {
    ...rest,
    records: { each: AUTO },
    identity: hasCodes ? ["sku"] : undefined,
    fields: Object.fromEntries([...names].map((name) => [name, rulesOf(name)])),
  };
}
