import type { Page } from "../../page/page.ts";
import { fromAddress } from "./address.ts";
import type { Source } from "./claim.ts";
import { fromOpenGraph } from "./open-graph.ts";
import { fromJsonLd, fromMicrodata } from "./schema-org.ts";
import { fromVisiblePage } from "./shown.ts";
import { fromState } from "./state.ts";
import { type Product, weigh } from "./weigh.ts";

export { PROPERTIES, type Property } from "./claim.ts";
export type { Product } from "./weigh.ts";

/** Between claims of equal weight, the earlier source's prevails. */
const SOURCES: Source[] = [fromJsonLd, fromMicrodata, fromOpenGraph, fromVisiblePage, fromState, fromAddress];

/** The properties of the page's main product that the evidence settles. Each `text` is as the page has it. */
export function readProduct(page: Page, locale?: string): Product {
  return page.memo(`product ${locale}`, () =>
    weigh(
      SOURCES.map((source) => source(page, locale)),
      locale,
    ),
  );
}
