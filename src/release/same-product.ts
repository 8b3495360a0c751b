// Whether a page that was redirected is still the product that was asked for.
import { pageKey } from "../crawl/redirect.ts";
import type { RecordData } from "../model/record.ts";
import type { Visit } from "../model/run.ts";
import type { StoredRecord } from "../model/store.ts";
import { wordsOf } from "../product/page-identity.ts";

/** Fields that name a product, the surest first. */
const CODES = ["gtin", "sku", "mpn"];
const NAMES = ["title", "name"];
/** Adding or dropping one of these words names a different product: "drill" and "drill kit". */
const OTHER_MODEL =
  /^(kit|set|bundle|combo|\d*(pack|pk)|pro|plus|max|mini|lite|ultra|x+l|(v|mk|gen)\d+|ii+|\d|refurbished|used)$/;
/** Words that say nothing of which product it is. */
const FILLER =
  /^(old|new|legacy|moved|renamed|copy|alt|neu|buy|kaufen|cheap|online|shop|sale|product|item|details?|view|index|php|p|id|the|a|and|with|for|in|of)$/;

/** `names` are the identities and URLs of the page's records, and `published` what this URL gave before. */
export function isSameProduct(visit: Visit, names: Set<string | null>, published: StoredRecord[]): boolean {
  const { isRow, kind, columns, records } = visit;
  if (published.some((old) => names.has(old.id) || names.has(old.url))) return true;
  const agreements = published.flatMap((old) => records.map(({ data }) => agreeOn(old.data, data)));
  if (agreements.includes(true)) return true;
  if (agreements.includes(false)) return false;
  // With no earlier record and no columns from a sheet, nothing could be attached to the wrong product.
  if (published.length === 0 && (columns === undefined || (kind === "followed" && !isRow))) return true;
  const stated = Object.values(columns ?? {}).filter((value) => value !== "");
  const isStated = stated.some(
    (value) => names.has(value) || records.some(({ data }) => CODES.some((code) => data[code] === value)),
  );
  return isStated || hasNewSlug(visit);
}

/** Undefined where they have no such field in common. A new name alone is no sign of another product. */
function agreeOn(old: RecordData, data: RecordData): boolean | undefined {
  const code = CODES.find((field) => old[field] && data[field]);
  if (code !== undefined) return old[code] === data[code];
  return NAMES.some((field) => old[field] && old[field] === data[field]) || undefined;
}

/**
 * Shops also send a retired product's visitors to its successor for good. A new slug only adds words, or only drops some;
 * one that trades a word for another, or loses a number, may be a sibling's: `/p/drill-v2`, `/p/blue-shirt`.
 */
function hasNewSlug({ url, page, records }: Visit): boolean {
  if (!page?.hasMoved) return false;
  const [old, now] = [wordsIn(url), wordsIn(page.url)];
  const titled = records.flatMap(({ data }) => NAMES.flatMap((field) => wordsOf(String(data[field] ?? "")).split(" ")));
  // A shop that turns on readable URLs moves `?id=17` to a name.
  if (old.length > 0 && old.every((word) => /^\d+$/.test(word)))
    return now.some((word) => titled.includes(word) && /\p{L}/u.test(word));
  const lost = old.filter((word) => !now.includes(word) && !titled.includes(word));
  const added = now.filter((word) => !old.includes(word));
  if ([...lost, ...added].some((word) => OTHER_MODEL.test(word)) || lost.some((word) => /\d/.test(word))) return false;
  return old.length > 0 && (lost.length === 0 || (added.length === 0 && lost.length * 2 <= old.length));
}

function wordsIn(url: string): string[] {
  const { pathname, searchParams } = new URL(pageKey(url));
  const slug =
    pathname
      .replace(/\.[a-z]{3,4}$|\/$/, "")
      .split("/")
      .at(-1) ?? "";
  return wordsOf([slug, ...searchParams.values()].join(" "))
    .split(" ")
    .filter((word) => word !== "" && !FILLER.test(word));
}
