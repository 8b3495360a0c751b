// One target, fetched and read.
import { leadsHome } from "../../crawl/redirect.ts";
import { readSitemap } from "../../crawl/sitemap.ts";
import { isListing } from "../../crawl/targets.ts";
import { compilePattern } from "../../extract/pattern.ts";
import { urlPolicy } from "../../extract/url-policy.ts";
import { sha256 } from "../../model/canonical.ts";
import type { Fetched } from "../../model/fetch.ts";
import type { PageResult } from "../../model/page.ts";
import type { Failure, PageFailureCategory, Target, Visit } from "../../model/run.ts";
import { quote } from "../../model/text.ts";
import { readPageOnAnyCore } from "../../runner/readers.ts";
import type { Spec } from "../../spec/spec.ts";

export type VisitFindings = Omit<Visit, keyof Target | "retries">;

/** `hadRecord` tells whether a page has ever given one. */
export async function readTarget(
  spec: Spec,
  target: Target,
  { page: input, validators, hasMoved, setsCookies }: Fetched,
  hadRecord: (url: string) => boolean,
  read = readPageOnAnyCore,
): Promise<VisitFindings> {
  const { url, kind } = target;
  const page = { url: input.url, fingerprint: sha256(input.bytes).slice(0, 16), hasMoved };
  if (kind === "sitemap") return { page, ...readListedPages(spec, url, input.bytes, input.url) };
  if (!isListing(target) && leadsHome(url, input.url))
    return {
      page,
      ...failed({ category: "gone", url, message: `it redirects to the home page, ${quote(input.url)}` }),
    };
  const result = await read(spec, input, {
    listing: kind === "links",
    findUnfollowed: isListing(target),
    findNoProduct: kind === "mapped",
  });
  // Sitemaps list categories and articles too. A page that was a product's is not let off so easily.
  if (result.isNoProduct && !hadRecord(url)) return { page, outcome: "empty", isBare: true, records: [] };
  return { page, ...findingsOf(url, result), ...(isListing(target) ? { setsCookies } : { validators }) };
}

function findingsOf(url: string, result: PageResult): VisitFindings {
  const { outcome, reason, marker, records, follow, next, unfollowed, rest, emptyListing } = result;
  if (outcome !== "ok" && outcome !== "empty")
    return {
      ...failed({ category: outcome, url, message: reason ?? outcome, marker }),
      next,
      unfollowed,
      emptyListing,
    };
  const isBare = (outcome === "empty" && marker === undefined) || undefined;
  return { outcome, records, follow, next, unfollowed, rest, isBare };
}

function readListedPages(spec: Spec, url: string, bytes: Uint8Array, answered: string): VisitFindings {
  const { match = "", within = "" } = spec.source?.sitemap ?? {};
  if (new URL(url).pathname === "/robots.txt") {
    const named = Buffer.from(bytes).toString().split("\n").filter(Boolean);
    return { outcome: "ok", records: [], sitemaps: named.length > 0 ? named : [new URL("/sitemap.xml", url).href] };
  }
  const [isPage, isWithin, policy] = [compilePattern(match), compilePattern(within), urlPolicy(spec)];
  const contents = readSitemap(bytes, answered, (page) => isPage.test(page.href) && policy.allows(page));
  if ("problem" in contents) return failed({ category: "invalid_sitemap", url, message: contents.problem });
  const sitemaps = contents.sitemaps.filter((sitemap) => isWithin.test(sitemap));
  return { outcome: "ok", records: [], follow: contents.pages, sitemaps };
}

export function failed(failure: Failure & { category: PageFailureCategory }): VisitFindings {
  return { outcome: failure.category, failure, records: [] };
}
