// The parts of a draft that concern whole pages: markers, and the links between listings.
import { compileLinks } from "../../extract/links.ts";
import type { Page } from "../../page/page.ts";
import type { PageMarkers } from "../../spec/format.ts";
import type { Spec } from "../../spec/spec.ts";
import { resolveUrl } from "../../values/url.ts";
import { containersOf, elementReadBy, firstThat, has, type Landmark, namedAfter, nextLinks } from "../landmarks.ts";
import { scopesOf, type Trials } from "../trial.ts";
import type { ExamplePage } from "./example.ts";

const MAX_MARKER_COST = 4;
const ENOUGH_PAGES = 10;
const OUTCOME_WORDS = {
  empty: /empty|no ?(results|products|items|hits)|zero/,
  gone: /gone|not ?found|removed|discontinued|error|missing|closed|unavailable/,
  denied: /log ?in|sign ?in|consent|captcha|challenge|denied|blocked|wall/,
};

/** `good` pages hold records. `others` state another outcome, and lend it a marker where they have a telling one. */
export async function findMarkers(
  spec: Spec,
  { good, listings, others }: { good: Page[]; listings: Page[]; others: ExamplePage[] },
  trials: Trials,
): Promise<PageMarkers> {
  const [first] = good;
  const scope = first && scopesOf(spec, first)[0];
  const primaries = Object.values(spec.fields).flatMap(({ strategies }) => strategies.slice(0, 1));
  const read = scope?.element
    ? [scope.element]
    : primaries.flatMap((one) => (scope && elementReadBy(one, scope)) ?? []);
  const containers = first ? containersOf(read, first).filter(({ cost }) => cost <= MAX_MARKER_COST) : [];
  const required = await firstThat(containers, good, trials, (selector, page) => has(page, selector));
  const markers: PageMarkers = required ? { require: [required] } : {};

  for (const [outcome, words] of Object.entries(OUTCOME_WORDS) as [keyof typeof OUTCOME_WORDS, RegExp][]) {
    for (const { page } of others.filter(({ expected }) => expected.outcome === outcome)) {
      const found = await trials.visit(page, () =>
        markers[outcome]?.some((selector) => has(page, selector)) ? [] : signsOf(page, words, [...listings, ...good]),
      );
      const marker = await firstThat(found, [...listings, ...good], trials, (selector, other) => !has(other, selector));
      if (marker) markers[outcome] = [...(markers[outcome] ?? []), marker];
    }
  }
  return markers;
}

/** Names that tell the outcome. Failing those, and given enough good pages to rule them out, any names of the page's own. */
function signsOf(page: Page, words: RegExp, good: Page[]): Landmark[] {
  const named = [...namedAfter(page, words), ...(good.length >= ENOUGH_PAGES ? namedAfter(page, /./) : [])];
  return named.filter(({ selector }) => !good.slice(0, 1).some((other) => has(other, selector)));
}

/** A selector for `source.next` that finds what the expected files state, and no page's link to itself. */
export async function findNext(spec: Spec, listings: ExamplePage[], trials: Trials): Promise<string | undefined> {
  const seeds = listings.filter(({ expected }) => expected.next !== null).slice(0, 3);
  const candidates: Landmark[] = [];
  for (const { page, expected } of seeds)
    candidates.push(...(await trials.visit(page, () => nextLinks(page, expected.next ?? undefined))));
  const stated = new Map(listings.map(({ page, expected }) => [page, expected.next]));
  return firstThat(candidates, [...stated.keys()], trials, (selector, page) => {
    const home = `https://${spec.site}/`;
    const [found] = compileLinks({ selector })(page, home);
    const next = stated.get(page);
    if (next === undefined) return found === undefined || found !== page.input.url;
    return found === (next === null ? undefined : resolveUrl(next, page.input.url ?? home)?.href);
  });
}
