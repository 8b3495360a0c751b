// From the pages that were found to a draft of the spec.

import { type Diagnostic, SitespecError } from "../../model/diagnostic.ts";
import type { UnusedPage } from "../../model/draft.ts";
import { plural, quote, shellWord } from "../../model/text.ts";
import type { SpecFile } from "../../spec/format.ts";
import type { SourceRules } from "../../spec/source-format.ts";
import { childOf } from "../draft/child.ts";
import { type Draft, type DraftInput, draftSpec } from "../draft/draft.ts";
import { draftOf } from "../draft/given-rules.ts";
import { byVariant } from "../draft/variants.ts";
import type { ExamplePage } from "../example.ts";
import { linksFound } from "../structure/links.ts";
import type { FoundPages } from "./found.ts";
import type { Shop } from "./shop.ts";

export interface ShopDraftOptions extends Pick<DraftInput, "typed" | "locale"> {
  /** Fixtures that are there already. */
  stored?: ExamplePage[];
  /** One record a variant. */
  variants?: boolean;
}

export interface ShopDraft extends Draft {
  /** How many pages the draft was given, whether or not it could use them. */
  pages: number;
}

export async function draftShop(shop: Shop, found: FoundPages, wishes: ShopDraftOptions): Promise<ShopDraft> {
  const { name, site, parent, headers, render } = shop.options;
  const { stored = [], typed, locale, variants } = wishes;
  const pages = [...found.pages, ...stored];
  const withRules = (file: SpecFile, earlier?: Draft): Promise<Draft> =>
    draftOf(file, shop.resolve(file), pages, shop.read, earlier);

  let draft = found.rules
    ? await withRules(found.rules)
    : await draftSpec({ name, site, pages, typed, locale, listing: found.listing }, shop.read);
  if (variants && !draft.file.records && draft.fields.length > 0) draft = await withRules(byVariant(draft), draft);
  const { source, diagnostics } = sourceOf(draft.file, found);
  draft.file = { ...draft.file, source: { ...source, ...(headers && { headers }), ...(render && { render }) } };
  if (parent && shop.inherited) {
    const family = {
      parent: parent.name,
      inherited: shop.inherited,
      typed,
      isFeed: found.rules !== undefined,
      resolve: shop.resolve.bind(shop),
    };
    draft = await withRules(await childOf(draft, family, shop.read), draft);
  }
  return {
    ...draft,
    pages: pages.length,
    diagnostics: [...draft.diagnostics, ...(found.diagnostics ?? []), ...diagnostics],
  };
}

function sourceOf(
  file: SpecFile,
  { source, listings }: FoundPages,
): { source?: SourceRules; diagnostics: Diagnostic[] } {
  const { urls: _studied, ...links } = file.source ?? {};
  if (!listings) return { source: source ? { ...source, ...links } : file.source, diagnostics: [] };
  const selector = links.follow?.selector;
  if (!selector && !file.records)
    throw new SitespecError({
      code: "links-not-found",
      message: "no one selector finds the links from the shop's listings to its products",
      help: "give the URL of one category and of a few of its products",
    });
  const linksOn = ({ page }: ExamplePage): string[] => (selector ? linksFound("follow", selector, page, file) : []);
  const read = listings.grids.filter((one) => !selector || linksOn(one).length > 0);
  const unread = listings.grids.filter((one) => !read.includes(one)).map(({ page }) => page.input.source);
  // A category with a single product has no grid, so it is recognised by its one link to a product that is new.
  const known = new Set(read.flatMap(linksOn));
  for (const one of listings.others) {
    const [only, ...more] = linksOn(one);
    if (only === undefined || more.length > 0 || known.has(only)) continue;
    read.push(one);
    known.add(only);
  }
  const warning: Diagnostic = {
    code: "catalogue-incomplete",
    severity: "warning",
    message: `${plural(unread.length, "listing")} with another layout are left out, such as ${quote(unread[0], 300)}`,
    help: "add their links to `source.follow.selector`, after a comma, and their URLs to `source.urls`",
  };
  return {
    source: { urls: read.map(({ page }) => page.input.source), ...links, ...source },
    diagnostics: unread.length > 0 ? [warning] : [],
  };
}

/** Why there is no draft. `unused` has the pages that failed or were set aside. */
export function nothingFound(
  name: string,
  draft: ShopDraft,
  unused: UnusedPage[],
  fixtureFolder: string,
): SitespecError {
  if (draft.pages > draft.unused.length) {
    return new SitespecError({
      code: "no-values-found",
      message: `no value of ${quote(draft.missing.join(", "))} was found on the pages`,
      help: "give a value as the page shows it, as in `--example price=49,99`; where scripts fill it in, name its element, as in `--render .price`",
    });
  }
  const first = unused.length > 0 ? "give other URLs" : `run ${quote(`sitespec new ${shellWord(name)} <URL…>`)}`;
  const help = `${first}, or save pages from a browser in ${quote(fixtureFolder)}`;
  const problems = unused.map(({ page, reason }) => `${quote(page, 300)} is of no use: ${reason}`);
  return new SitespecError(
    (problems.length > 0 ? problems : ["there are no pages to draft from"]).map((message) => ({
      code: "no-pages",
      severity: "error",
      message,
      help,
    })),
  );
}
