import { sha256 } from "../model/canonical.ts";
import { isOneOf, mapValues } from "../model/collections.ts";
import type { Attempt, ReadOptions } from "../model/page.ts";
import type { ExtractedRecord, RecordData, Rejection } from "../model/record.ts";
import { quote } from "../model/text.ts";
import type { Page } from "../page/page.ts";
import type { Scope } from "../product/scope.ts";
import type { Strategy } from "../spec/format.ts";
import { type Field, identityFields, type Spec } from "../spec/spec.ts";
import type { ReadContext } from "../values/reading.ts";
import { normalizeUrl, resolveUrl } from "../values/url.ts";
import { type CompiledField, type CompiledSpec, readLiteral } from "./compile.ts";
import { type FieldResult, type FieldTask, readField } from "./field.ts";
import { statedValue } from "./stated.ts";

export interface ReadRecord {
  record: ExtractedRecord;
  attempts: Record<string, Attempt[]>;
}

export function readRecord(
  compiled: CompiledSpec,
  scope: Scope,
  options: ReadOptions,
  rowFor: (data: RecordData) => RecordData | undefined,
): ReadRecord {
  const { spec } = compiled;
  const explain = options.explain === true;
  const results = readFields(compiled, scope, options, rowFor);
  const data: RecordData = {};
  const provenance: ExtractedRecord["provenance"] = {};
  for (const name in spec.fields) {
    const result = results[name] as FieldResult;
    data[name] = result.value;
    if (result.provenance) provenance[name] = result.provenance;
  }
  // Should the selector slip onto a lower amount, `list_price` would appear as if a sale began. Keys of data do not slip.
  if (results.list_price?.equalsPrice && provenance.price && isOneOf(provenance.price.type, "css", "xpath"))
    provenance.price.regular = true;
  const id = identify(spec, data, scope);
  const errors = rejections(spec, results, data);
  const valid = errors.length === 0;
  const degraded = valid && Object.values(data).includes(null);
  const hash = sha256(JSON.stringify(data, compiled.sortedNames));
  return {
    record: {
      id,
      ...(scope.variant?.url && { url: scope.variant.url }),
      valid,
      degraded,
      version: spec.version,
      hash,
      data,
      provenance,
      errors,
    },
    attempts: explain ? mapValues(data, (_value, name) => (results[name] as FieldResult).attempts) : {},
  };
}

/**
 * An amount may need its record's currency to be read, and the currency is verified against the price. So every field
 * that needs no verifying is read first, with the currency as it stands; then the price; then the rest.
 */
function readFields(
  compiled: CompiledSpec,
  scope: Scope,
  { explain = false, overrule }: ReadOptions,
  rowFor: (data: RecordData) => RecordData | undefined,
): Record<string, FieldResult> {
  const results: Record<string, FieldResult> = {};
  let currency: string | undefined;
  const read = (field: CompiledField, verification?: FieldTask["verification"]): void => {
    const context = readContext(compiled, field, scope.page, currency);
    const result = readField({ field, scope, context, explain, verification });
    if (field.rules.type === "currency" && result.value !== null) currency ??= String(result.value);
    results[field.name] = result;
  };
  const { verified } = compiled;
  for (const field of compiled.fields) if (field.rules.type === "currency" || !verified.includes(field)) read(field);
  const row = verified.length > 0 ? rowFor(mapValues(results, ({ value }) => value)) : undefined;
  for (const field of verified) {
    const stated = row && statedValue(compiled.spec, row, field.name, scope.page.input.url);
    const price = field.subject === "former" || field.subject === "currency" ? results.price?.asPrice : undefined;
    read(field, { price, stated, overrule });
  }
  return results;
}

function readContext(
  { spec, policy }: CompiledSpec,
  { rules, allowed }: CompiledField,
  page: Page,
  currency?: string,
): ReadContext {
  const context: ReadContext = { locale: spec.locale, currency, allowed };
  if (rules.type !== "url") return context;
  const base = page.baseUrl(`https://${spec.site}/`);
  return {
    ...context,
    url: { base, isAllowed: policy.allowsOrigin, keepFragment: rules.keep_fragment, dropParams: rules.drop_params },
  };
}

function rejections(spec: Spec, results: Record<string, FieldResult>, data: RecordData): Rejection[] {
  const identity = identityFields(spec);
  const errors = Object.entries(spec.fields).flatMap(([field, rules]): Rejection[] => {
    const { value, rejection, attempts } = results[field] as FieldResult;
    if (rejection) return [rejection];
    if (value !== null) return [];
    const cause = attempts.find((attempt) => attempt.reason)?.reason ?? "no strategy matched";
    if (isRequired(spec, rules, data))
      return [{ category: "missing_required", field, message: `${quote(field)} is required: ${cause}` }];
    return identity.includes(field)
      ? [{ category: "missing_identity", field, message: `${quote(field)} identifies the record: ${cause}` }]
      : [];
  });
  if (errors.length === 0 && !hasEvidence(spec, results, data))
    return [{ category: "no_values", message: "no field has a value from the page" }];
  return errors;
}

/** Constants, the page's URL and `absent_means` give values on any page at all, even a blank one. */
function hasEvidence(spec: Spec, results: Record<string, FieldResult>, data: RecordData): boolean {
  const isFixed = ({ type }: Strategy): boolean => type === "const" || type === "url";
  const fromPage = Object.entries(spec.fields)
    .filter(([, { strategies }]) => !strategies.every(isFixed) || strategies.length === 0)
    .map(([name, rules]) => ({ rules, ...(results[name] as FieldResult) }));
  if (fromPage.length === 0) return Object.values(data).some((value) => value !== null);
  // `absent_means` counts only if a marker or a record's match shows that this is the right page, or if every empty
  // field is one that `required.unless` may excuse.
  const trustsAbsence =
    Boolean(spec.page?.require?.length || spec.records) ||
    fromPage.every(({ rules, value }) => value !== null || typeof rules.required === "object");
  return fromPage.some(
    ({ value, provenance, absent }) =>
      value !== null && provenance && !isFixed(provenance) && (trustsAbsence || !absent),
  );
}

/** Whether a record with these values must have this field. */
export function isRequired(spec: Spec, { required = false }: Field, data: RecordData): boolean {
  if (typeof required === "boolean") return required;
  return !Object.entries(required.unless).some(([name, literals]) => {
    const other = spec.fields[name];
    const actual = String(data[name]).toLowerCase();
    return (
      other &&
      data[name] !== null &&
      literals.some((literal) => String(readLiteral(spec, other, String(literal))).toLowerCase() === actual)
    );
  });
}

function identify(spec: Spec, data: RecordData, { page, variant }: Scope): string | null {
  const values = identityFields(spec).map((name) => data[name] ?? null);
  if (values.includes(null)) return null;
  if (values.length === 1) return String(values[0]);
  if (values.length > 1) return values.map((value) => String(value).replace(/[\\|]/g, "\\$&")).join("|");
  if (variant) return variant.url ?? `${page.input.source}#${variant.code}`;
  const url = resolveUrl(page.input.url ?? "");
  return url ? normalizeUrl(url) : page.input.source;
}
