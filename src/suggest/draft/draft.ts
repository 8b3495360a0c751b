import { readLiteral } from "../../extract/compile.ts";
import { mapValues } from "../../model/collections.ts";
import { SitespecError } from "../../model/diagnostic.ts";
import type { DraftedField, UnusedPage } from "../../model/draft.ts";
import type { FieldRules, SpecFile } from "../../spec/format.ts";
import { type Field, impliedType, resolveSpec, type Spec } from "../../spec/spec.ts";
import { propertyFor } from "../generators/auto.ts";
import { findFollow } from "../product-cards.ts";
import { type Reader, resultOf, spread, Trials } from "../trial.ts";
import { type Choice, readBy, tally } from "./choose.ts";
import type { Example, ExamplePage } from "./example.ts";
import { guessRules, paramsToDrop } from "./field-rules.ts";
import { guessLocale } from "./locale.ts";
import { sortPages, whyUnusable } from "./page-kinds.ts";
import { findMarkers, findNext } from "./page-rules.ts";
import { findEach, listExamples, statedRecords } from "./records.ts";
import { findStrategies } from "./strategies.ts";
import { placeTyped, type TypedExample } from "./typed-examples.ts";

export interface DraftInput {
  name: string;
  site: string;
  pages: ExamplePage[];
  /** More pages, for `source.urls`. The caller verifies the draft on them. */
  unstudied: ExamplePage[];
  typed: TypedExample[];
  locale?: string;
  /** Each page holds many records. Default: told from the pages. */
  listing?: boolean;
}

export interface Draft {
  file: SpecFile;
  fields: DraftedField[];
  /** The fields that were asked for, and that no strategy reads. */
  missing: string[];
  unused: UnusedPage[];
  /** The listings that `source.follow` is for, by `source`. */
  followed: string[];
}

const FIRST_VERSION = "1.0.0";
const SEED_PAGES = 3;

export async function draftSpec(input: DraftInput, read: Reader): Promise<Draft> {
  const { name, site, typed } = input;
  const trials = new Trials(read);
  const seeds = spread(
    input.pages.filter(({ expected }) => (expected.outcome ?? "ok") === "ok"),
    SEED_PAGES,
  ).map(({ page }) => page);
  trials.keep([...input.pages.map(({ page }) => page), ...seeds]);
  const locale =
    input.locale ??
    guessLocale(
      seeds.filter((page) => !whyUnusable(page)),
      site,
    );
  const { pages, listings, isList, unused } = await sortPages(input.pages, { ...input, locale }, trials);
  const guess = pages.every((one) => statedRecords(one).length === 0);
  const records = isList ? findEach(pages, locale) : undefined;
  if (isList && !records) throw noRecords();
  const examples = await listExamples(pages, { records, locale, guess }, trials);
  if (guess) dropGuesses(examples, typed);

  const outline = { version: FIRST_VERSION, site, locale, records };
  const rules = guessFields(examples, typed, site, locale);
  const bare = resolveSpec(name, { ...outline, fields: rules });
  for (const example of examples) example.values = normalised(bare, example);
  for (const [field, own] of Object.entries(bare.fields)) {
    const dropped = own.type === "url" ? paramsToDrop(bare, field, examples) : [];
    if (dropped.length > 0) Object.assign(own, { drop_params: dropped });
  }
  await placeTyped(bare, typed, examples, trials);

  const choices = [...(await findStrategies(bare, examples, trials))];
  const found = new Map(choices.filter(([, { primaries }]) => primaries.length > 0));
  const fields = Object.fromEntries(
    [...found].map(([field, choice]) => [
      field,
      finish(field, { ...rules[field], drop_params: bare.fields[field]?.drop_params }, choice, found, examples),
    ]),
  );
  const spec = resolveSpec(name, { ...outline, fields });
  const others = input.pages.filter(({ expected }) => (expected.outcome ?? "ok") !== "ok");
  const page = await findMarkers(
    spec,
    { good: pages.map((one) => one.page), listings: listings.map((one) => one.page), others },
    trials,
  );
  const follow = listings[0] && findFollow(listings[0], locale);
  const next = records || follow ? await findNext(spec, follow ? listings : pages, trials) : undefined;
  const urls = [
    ...new Set((follow ? listings : [...pages, ...input.unstudied]).flatMap((one) => one.page.input.url ?? [])),
  ];
  const source = {
    ...(urls.length > 0 && { urls }),
    ...(follow && { follow: { selector: follow } }),
    ...(next && { next: { selector: next } }),
  };
  return {
    file: { ...outline, page, identity: records && identityOf(found, examples), fields, source },
    fields: [...found].map(([field, choice]) => describe(field, spec, choice, examples)),
    missing: [...new Set([...Object.keys(rules), ...(guess && typed.length === 0 ? ["price"] : [])])].filter(
      (field) => !found.has(field),
    ),
    unused,
    followed: follow ? listings.map((one) => one.page.input.source) : [],
  };
}

/** What the user typed overrules the built-in reader, which has nothing to add on a page that shows no product. */
function dropGuesses(examples: Example[], typed: TypedExample[]): void {
  const overruled = new Set(typed.flatMap(({ field }) => [field, propertyFor(field)]));
  const seen = new Set(examples.flatMap(({ values }) => Object.keys(values).filter((key) => values[key] !== null)));
  const isProduct = typed.length === 0 || seen.has("price") || overruled.has("price");
  for (const example of examples) {
    const kept = Object.entries(example.values).filter(([key]) => isProduct && seen.has(key) && !overruled.has(key));
    example.values = Object.fromEntries(kept);
  }
}

function guessFields(
  examples: Example[],
  typed: TypedExample[],
  site: string,
  locale?: string,
): Record<string, FieldRules> {
  const texts = new Map<string, string[]>();
  const stated = examples.flatMap(({ values }) => Object.entries(values));
  for (const [name, text] of [...stated, ...typed.map(({ field, text }) => [field, text] as const)]) {
    if (!texts.has(name)) texts.set(name, []);
    if (text !== null) texts.get(name)?.push(String(text));
  }
  return Object.fromEntries([...texts].map(([name, own]) => [name, guessRules(name, own, site, locale)]));
}

/** A value that is not of its field's type is unknown. */
function normalised(spec: Spec, { page, values }: Example): Example["values"] {
  const read = mapValues(values, (text, name) =>
    text === null ? null : (readLiteral(spec, spec.fields[name] as Field, String(text), page.input.url) ?? undefined),
  );
  return Object.fromEntries(Object.entries(read).filter(([, value]) => value !== undefined)) as Example["values"];
}

function finish(
  name: string,
  { type, validation, drop_params }: FieldRules,
  { primaries, fallbacks }: Choice,
  found: Map<string, Choice>,
  examples: Example[],
): FieldRules {
  const stock = found.get("availability");
  const hasStates = stock !== undefined && examples.some((one) => /_stock$/.test(String(readBy(stock.primaries, one))));
  const isSoldOut = (one: Example): boolean => stock !== undefined && readBy(stock.primaries, one) === "out_of_stock";
  const isRequired =
    name === "price" && examples.every((one) => readBy([...primaries, ...fallbacks], one) !== null || isSoldOut(one));
  return {
    ...(type !== impliedType(name, { validation }) && { type }),
    ...(isRequired && { required: hasStates ? { unless: { availability: ["out_of_stock"] } } : true }),
    strategies: [
      ...primaries.map(({ strategy }, position) => (position === 0 ? strategy : { ...strategy, primary: true })),
      ...fallbacks.map(({ strategy }) => strategy),
    ],
    ...(validation && { validation }),
    ...(drop_params && { drop_params }),
  };
}

/** The field that best tells the records of a page apart, else all the text fields together. */
function identityOf(found: Map<string, Choice>, examples: Example[]): string[] | undefined {
  const rank = (name: string): number =>
    [/^(sku|id|gtin|ean|upc|isbn)/, /url|link|href/, /name|title/, /./].findIndex((kind) => kind.test(name));
  const names = [...found.keys()]
    .filter((name) => !/price|availability|currency/.test(name))
    .sort((a, b) => rank(a) - rank(b));
  const valuesOf = (name: string): unknown[] => examples.map((one) => readBy(found.get(name)?.primaries ?? [], one));
  const complete = names.filter((name) => !valuesOf(name).includes(null));
  const unique = complete.find((name) => {
    const pairs = valuesOf(name).map((value, index) => `${examples[index]?.page.input.source} ${String(value)}`);
    return new Set(pairs).size === pairs.length;
  });
  return unique ? [unique] : complete.length > 0 ? complete : undefined;
}

function describe(name: string, spec: Spec, { primaries, fallbacks }: Choice, examples: Example[]): DraftedField {
  const known = examples.filter(({ values }) => (values[name] ?? null) !== null).length;
  const strategies = [...primaries, ...fallbacks].map((one) => ({
    strategy: one.strategy,
    primary: primaries.includes(one),
    reads: examples.filter((example) => resultOf(one, example) !== null).length,
    ...tally(name, one, examples),
  }));
  return {
    name,
    type: (spec.fields[name] as Field).type,
    records: examples.length,
    known,
    strategies,
  };
}

function noRecords(): SitespecError {
  return new SitespecError({
    code: "records-not-found",
    message: "no repeated part of the pages holds one record each",
    help: "list the page's records in its expected file, as the page shows them",
  });
}
