import type { Page } from "../../page/page.ts";
import type { Availability } from "../../values/availability.ts";
import { stateOf } from "../shown/stock.ts";
import type { ProductView } from "../view.ts";
import { ownValues, textOf } from "./item.ts";
import { openGraph } from "./open-graph.ts";
import { declaredProducts, strayProperty } from "./products.ts";

export interface DeclaredStock {
  state: Availability;
  evidence: string;
  isSelectedByUrl?: boolean;
}

/** What the page's data says of the chosen offer's stock. Undefined where its sources disagree. */
export function declaredStock(view: ProductView): DeclaredStock | undefined {
  const choice = view.offer();
  if (choice?.offer.availability && choice.isSelectedByUrl)
    return {
      state: choice.offer.availability,
      evidence: `${choice.offer.source} offers.availability`,
      isSelectedByUrl: true,
    };
  const texts: [string, string | undefined][] = [
    ...declaredProducts(view).map(({ source, product, choice: own }): [string, string | undefined] => [
      `${source} offers.availability`,
      own()?.offer.availability ?? textOf(ownValues(product, "availability")),
    ]),
    ...looseStock(view.page),
  ];
  const states = texts.flatMap(([evidence, text]) => {
    const state = stateOf(text ?? "");
    return state ? { state, evidence } : [];
  });
  const [first] = states;
  // OpenGraph may differ without being a contradiction: it describes the whole product, and an offer only one variant.
  const rivals = states.filter(({ evidence }) => !evidence.startsWith("OpenGraph"));
  return rivals.every(({ state }) => state === first?.state) ? first : undefined;
}

function looseStock(page: Page): [string, string | undefined][] {
  return [
    ["itemprop availability", textOf([strayProperty(page, "availability")])],
    ["OpenGraph availability", openGraph(page).get("availability")?.text],
  ];
}
