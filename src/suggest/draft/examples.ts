// Which records the example pages hold, which fields are wanted, and what is known of their values.
import { spread } from "../../crawl/targets.ts";
import { readLiteral } from "../../extract/compile.ts";
import { PAGE_FIELDS, pageValues } from "../../extract/page-values.ts";
import { statedValue } from "../../extract/stated.ts";
import { mapValues } from "../../model/collections.ts";
import { SitespecError } from "../../model/diagnostic.ts";
import type { RecordData } from "../../model/record.ts";
import { quote } from "../../model/text.ts";
import { isMarkup } from "../../product/markup.ts";
import { sellingPrice } from "../../product/selling-price.ts";
import { hasRole } from "../../product/shown/other-prices.ts";
import { viewOf } from "../../product/view.ts";
import type { FieldRules, SpecFile } from "../../spec/format.ts";
import { type Field, fieldOf, resolveSpec, type Spec } from "../../spec/spec.ts";
import { valueTypes } from "../../values/types.ts";
import { isElsewhere } from "../candidates/meaning.ts";
import { placesHolding, propertyFor } from "../candidates/propose.ts";
import { type Example, type ExamplePage, scopeOf, scopesOf, statedRecords } from "../example.ts";
import { pairRecords } from "../structure/records.ts";
import { Trial } from "../trial.ts";
import { guessRules, paramsToDrop } from "./field-rules.ts";

export interface TypedExample {
  field: string;
  text: string;
}

/** `spec` has the wanted fields, as yet without strategies. */
export interface KnownValues {
  spec: Spec;
  examples: Example[];
  /** No expected file names the fields. */
  isGuessed: boolean;
}

const MAX_RECORDS = 300;
const ROLES = ["net", "member", "used", "unit"] as const;

export function knownValues(name: string, outline: SpecFile, pages: ExamplePage[], typed: TypedExample[]): KnownValues {
  const isGuessed = pages.every((one) => statedRecords(one).length === 0);
  const examples = pages.flatMap((one) => {
    const scopes = scopesOf(outline, one.page);
    const stated = outline.records ? pairRecords(scopes, statedRecords(one)) : statedRecords(one);
    return spread([...scopes.entries()], Math.ceil(MAX_RECORDS / pages.length)).map(([position, scope]): Example => {
      const values = isGuessed ? pageValues(scope, outline.locale) : (stated[position] ?? {});
      return { page: one.page, position, values, stated: isGuessed ? [] : Object.keys(values) };
    });
  });
  const guessed = isGuessed ? dropGuesses(examples, typed) : [];

  const spec = resolveSpec(name, { ...outline, fields: guessFields(guessed, examples, typed, outline) });
  for (const example of examples) {
    // A value that is not of its field's type is unknown.
    for (const field of Object.keys(example.values))
      setOrDelete(example.values, field, statedValue(spec, example.values, field, example.page.input.url));
  }
  for (const [field, rules] of Object.entries(spec.fields)) {
    const dropped = rules.type === "url" ? paramsToDrop(spec, field, examples) : [];
    if (dropped.length > 0) rules.drop_params = dropped;
  }
  for (const example of typed) placeTyped(spec, example, examples);
  for (const [field, rules] of Object.entries(spec.fields))
    if (rules.type === "money") rules.role = roleOf(spec, field, examples);
  // The page's former price is that of its own price, not of the one that the user wants.
  if (isGuessed && spec.fields.price?.role && !typed.some(({ field }) => field === "list_price"))
    delete spec.fields.list_price;
  return { spec, examples, isGuessed };
}

function setOrDelete(values: RecordData, name: string, value: RecordData[string] | undefined): void {
  if (value === undefined) delete values[name];
  else values[name] = value;
}

/**
 * Drops guessed values for fields that the user typed, and all guesses if the pages show no product. Returns the fields
 * that are left.
 */
function dropGuesses(examples: Example[], typed: TypedExample[]): string[] {
  const overruled = new Set(typed.flatMap(({ field }) => [field, propertyFor(field)]));
  const seen = new Set(examples.flatMap(({ values }) => Object.keys(values).filter((key) => values[key] !== null)));
  const isProduct = typed.length === 0 || seen.has("price") || overruled.has("price");
  // `auto` can read a list price that no example shows.
  seen.add("list_price");
  const kept = [...new Set(["title", "url", ...PAGE_FIELDS])].filter(
    (key) => isProduct && seen.has(key) && !overruled.has(key),
  );
  for (const example of examples)
    example.values = Object.fromEntries(Object.entries(example.values).filter(([key]) => kept.includes(key)));
  return kept.filter((key) => examples.some(({ values }) => key in values));
}

function guessFields(
  first: string[],
  examples: Example[],
  typed: TypedExample[],
  { site, locale }: SpecFile,
): Record<string, FieldRules> {
  const texts: Record<string, string[]> = Object.create(null);
  for (const name of first) texts[name] = [];
  const stated = examples.flatMap(({ values }) => Object.entries(values));
  for (const [name, text] of [...stated, ...typed.map(({ field, text }) => [field, text] as const)])
    texts[name] = [...(texts[name] ?? []), ...(text === null ? [] : [String(text)])];
  // A list price that no example shows is still as large as the prices.
  return mapValues(texts, (own, name) =>
    guessRules(name, name === "list_price" ? own.concat(texts.price ?? []) : own, site, locale),
  );
}

/** Gives a value that the user typed to the first record that shows it, by preference as its own. */
function placeTyped(spec: Spec, { field, text }: TypedExample, examples: Example[]): void {
  const trial = new Trial(spec, field);
  // People copy a value as the page shows it, or type it in its normal form.
  const shown =
    trial.field.type === "url" ? undefined : valueTypes[trial.field.type].read(text, { locale: spec.locale });
  const values = new Set([
    shown?.status === "read" ? shown.value : null,
    readLiteral(spec, fieldOf(spec, field), text),
  ]);
  const free = examples.filter(({ stated }) => !stated?.includes(field));
  for (const mayBeElsewhere of [false, true]) {
    for (const example of free) {
      const scope = scopeOf(spec, example);
      const value = [...values].find(
        (one) =>
          one !== null &&
          placesHolding(trial, scope, one).some(({ place }) => mayBeElsewhere || !isElsewhere(place, scope)),
      );
      if (value === undefined) continue;
      example.values[field] = value;
      example.stated?.push(field);
      return;
    }
  }
  throw new SitespecError({
    code: "example-not-found",
    message: `no page shows ${quote(text)} for ${quote(field)}`,
    help: "copy the value from one of the pages; one that scripts add after loading needs `source.render`",
  });
}

/** The role that the pages give to every stated amount, where those are not simply the price. */
function roleOf(spec: Spec, name: string, examples: Example[]): Field["role"] {
  const stated = examples
    .filter((one) => one.stated?.includes(name) && one.values[name] && isMarkup(one.page))
    .map((one) => ({ value: Number(one.values[name]), view: viewOf(scopeOf(spec, one), spec.locale) }));
  if (name === "list_price" || stated.every(({ value, view }) => sellingPrice(view) === value)) return undefined;
  return ROLES.find((role) =>
    stated.every(({ value, view }) => view.amounts().some((one) => one.value === value && hasRole(one, role))),
  );
}
