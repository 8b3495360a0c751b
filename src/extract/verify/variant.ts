// Whether an amount is one variant's price. The page shows one variant's at most, or the range of all.
import { type Variant, variantsOf } from "../../product/offers/variants.ts";
import { shownPrice } from "../../product/selling-price.ts";
import { written } from "./amount.ts";
import { disputed, type MatchedValue, type Verification } from "./verdict.ts";

/** Undefined where nothing speaks against it. */
export function disputeOfVariant({ view, value }: MatchedValue, { price }: Variant): Verification | undefined {
  if (Number(value) !== price)
    return disputed(`which is not this variant's price${price === undefined ? "" : `; it sells at ${written(price)}`}`);
  const shown = shownPrice(view);
  return shown && !variantsOf(view).some((variant) => variant.price === shown.value)
    ? disputed(`but the page sells at ${written(shown.value)}, which is none of its variants' prices`)
    : undefined;
}
