// Selectors for `page`.

import { type Element, isTag } from "domhandler";
import { tableEntries } from "../../model/collections.ts";
import type { Page } from "../../page/page.ts";
import { compileSelector } from "../../page/selector.ts";
import { ancestry, splitName } from "../../product/names.ts";
import { shownPrice } from "../../product/selling-price.ts";
import { viewOf } from "../../product/view.ts";
import { CONTENT_WORDS, ONE_TEMPLATE, OUTCOME_WORDS } from "../../product/vocabulary/rule-names.ts";
import type { PageMarkers } from "../../spec/format.ts";
import type { Spec } from "../../spec/spec.ts";
import { byCost } from "../candidates/candidate.ts";
import { namesFor, speaksOf } from "../candidates/names.ts";
import { matchesOf } from "../candidates/selectors.ts";
import { type ExamplePage, scopesOf } from "../example.ts";
import { nameWords, shownNodes } from "../nodes.ts";
import { NAME, SELECTOR, STRUCTURE } from "../weights.ts";

const ENOUGH_PAGES = 10;

/**
 * Selectors for `page.require` that all these pages match, best first. A shop's templates differ in their outer boxes
 * and share their parts, so the nearer to the heading the better.
 */
export function requiredMarkers(spec: Spec, pages: Page[]): { selector: string; cost: number }[] {
  const [page] = pages;
  if (!page) return [];
  const view = viewOf({ page }, spec.locale);
  // Variants and other records in data have no element, so their page is marked as any product's.
  const card = scopesOf(spec, page)[0]?.element;
  const start = card ?? view.heading ?? shownPrice(view)?.element;
  const levels = (start ? ancestry(start) : []).filter(({ name }) => name !== "body" && name !== "html");
  return levels
    .flatMap((level, distance) =>
      namesFor(level)
        .slice(0, 4)
        .map(({ css, cost }) => ({
          selector: css,
          cost:
            Math.max(cost, NAME.class) +
            (!card && matchesOf(css, { page }).length > 1 ? SELECTOR.notUnique : 0) +
            distance * SELECTOR.perLevel +
            (speaksOf(splitName(css.replace("itemprop", "")), CONTENT_WORDS) && !ONE_TEMPLATE.test(css)
              ? 0
              : STRUCTURE.unspoken),
        })),
    )
    .sort(byCost)
    .filter(({ selector }) => pages.every((one) => has(one, selector)));
}

/**
 * Markers for `empty`, `gone` and `denied`: a selector from each page with that expected outcome, which no `good` page
 * matches.
 */
export function outcomeMarkers(good: Page[], others: ExamplePage[]): PageMarkers {
  const markers: PageMarkers = {};
  for (const [outcome, words] of tableEntries(OUTCOME_WORDS)) {
    for (const { page } of others.filter(({ expected }) => expected.outcome === outcome)) {
      if (markers[outcome]?.some((selector) => has(page, selector))) continue;
      // Given enough good pages to rule them out, any name of the page's own will do.
      const signs = [...namedAfter(page, words), ...(good.length >= ENOUGH_PAGES ? namedAfter(page, /./) : [])];
      const marker = signs.find((selector) => !good.some((other) => has(other, selector)));
      if (marker) markers[outcome] = [...(markers[outcome] ?? []), marker];
    }
  }
  return markers;
}

export function has(page: Page, selector: string): boolean {
  return page.first(compileSelector(selector)) !== undefined;
}

function namedAfter(page: Page, words: RegExp): string[] {
  return shownNodes(page.document)
    .filter((node): node is Element => isTag(node) && words.test(nameWords(node).join(" ")))
    .flatMap((element) => namesFor(element))
    .filter(({ css, cost }) => cost <= NAME.meaningful && words.test(splitName(css).join(" ")))
    .sort(byCost)
    .map(({ css }) => css);
}
