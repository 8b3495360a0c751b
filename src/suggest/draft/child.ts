// A spec that extends another, and says only what its own pages need otherwise.
import { canonicalJson } from "../../model/canonical.ts";
import type { PageResult } from "../../model/page.ts";
import type { ExtractedRecord } from "../../model/record.ts";
import { isListing } from "../../spec/expected-format.ts";
import type { SpecFile } from "../../spec/format.ts";
import { isPrimary, type Spec } from "../../spec/spec.ts";
import { regionOf, separatorRole } from "../../values/locale.ts";
import type { ExamplePage, PageReader } from "../example.ts";
import { linksFound } from "../structure/links.ts";
import type { Draft } from "./draft.ts";
import type { TypedExample } from "./examples.ts";

export interface Parent {
  parent: string;
  /** Its rules, with those of its own parents. */
  inherited: SpecFile;
  typed?: TypedExample[];
  /** The draft's own rules are a feed's, and so are right wherever the parent's read something else. */
  isFeed?: boolean;
  resolve(file: SpecFile): Spec;
}

/** `own` is the draft that the pages would get without a parent. */
export async function childOf(
  own: Draft,
  { parent, inherited, typed = [], isFeed, resolve }: Parent,
  read: PageReader,
): Promise<SpecFile> {
  const { version, site, locale, fields: drafted = {} } = own.file;
  const pages = [...own.readings].filter(([, reading]) => !isListing(reading)).map(([one]) => one);
  const readAll = (file: SpecFile): Promise<PageResult[]> =>
    Promise.all(pages.map(({ page }) => read(resolve(file), page)));
  const child: SpecFile = { version, site, extends: parent, source: ownSource(own, inherited) };
  // A language alone says no more than how numbers are written.
  if (
    locale !== inherited.locale &&
    (regionOf(locale) || separatorRole(",", locale) !== separatorRole(",", inherited.locale))
  )
    child.locale = locale;
  const isDrifting = async (): Promise<boolean> =>
    (await readAll(child)).some(({ outcome }) => outcome === "selector_drift");
  if (inherited.page?.require && (await isDrifting())) child.page = { require: own.file.page?.require ?? [] };
  if (inherited.records && own.file.records && (await isDrifting())) child.records = own.file.records;

  const [spec, results, ownResults] = [resolve(child), await readAll(child), await readAll(own.file)];
  const pairs = results.flatMap(({ records }, index) => {
    const others = ownResults[index]?.records ?? [];
    return records.length === others.length
      ? records.map((record, position) => ({ record, other: others[position] }))
      : [];
  });
  const isOverridden = (name: string): boolean =>
    typed.some(({ field }) => field === name) ||
    (spec.fields[name] !== undefined &&
      pairs.some(
        ({ record, other }) =>
          other && (fallsShort(spec, name, record, other) || (isFeed && record.data[name] !== other.data[name])),
      ));
  const fields = Object.fromEntries(Object.entries(drafted).filter(([name]) => isOverridden(name)));
  // A constant is the parent's own currency, and nothing says that this shop has the same.
  if (!drafted.currency && spec.fields.currency?.strategies.some(({ type }) => type === "const"))
    fields.currency = { strategies: [{ type: "auto", ...(spec.records && { scope: "page" }) }] };
  // A feed's prices share their unit, also where no product is on sale today.
  if (isFeed && fields.price && drafted.list_price) fields.list_price = drafted.list_price;
  return { ...child, fields };
}

/** Another value alone is no fault: the parent may read the net price, or a longer title, on purpose. */
function fallsShort(
  spec: Spec,
  name: string,
  { data, provenance, errors }: ExtractedRecord,
  other: ExtractedRecord,
): boolean {
  const [field, won] = [spec.fields[name], provenance[name]];
  if (!field || (other.data[name] ?? null) === null) return false;
  if (data[name] === null || !won || errors.some((error) => error.field === name)) return true;
  return !isPrimary(field, won.strategy) || (field.type === "currency" && data[name] !== other.data[name]);
}

function ownSource({ file, readings }: Draft, { source: inherited = {} }: SpecFile): SpecFile["source"] {
  const { follow, next, headers, ...source } = file.source ?? {};
  const pages: ExamplePage[] = [...readings.keys()];
  const isInherited = (kind: "follow" | "next"): boolean => {
    const [mine, theirs] = [file.source?.[kind], inherited[kind]];
    if (!mine?.selector || !theirs?.selector)
      return canonicalJson({ ...mine, max_pages: 0 }) === canonicalJson({ ...theirs, max_pages: 0 });
    const found = (selector: string): string => pages.map(({ page }) => linksFound(kind, selector, page, file)).join();
    return found(mine.selector) === found(theirs.selector);
  };
  return {
    ...source,
    ...(follow && !isInherited("follow") && { follow }),
    ...(next && !isInherited("next") && { next }),
    ...(headers && { headers: { ...inherited.headers, ...headers } }),
  };
}
