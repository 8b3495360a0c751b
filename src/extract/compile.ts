import { canonicalJson } from "../model/canonical.ts";
import { mapValues, remember } from "../model/collections.ts";
import type { Value } from "../model/record.ts";
import type { Page } from "../page/page.ts";
import type { Selector } from "../page/selector.ts";
import type { Match } from "../product/match.ts";
import type { Scope } from "../product/scope.ts";
import type { PageMarkers, Strategy } from "../spec/format.ts";
import { describeStrategy, type Field, type Spec } from "../spec/spec.ts";
import { valueTypes } from "../values/types.ts";
import { compileLinks, type LinkFinder } from "./links.ts";
import { compileModifiers, type Modified } from "./modifiers.ts";
import { OptionError, selectorOption } from "./option-error.ts";
import { withElementParents } from "./parents.ts";
import { strategyTypes } from "./strategies.ts";
import { canRead, type FieldContext, type RecordKind, type StrategyDefinition } from "./strategy.ts";
import { type UrlPolicy, urlPolicy } from "./url-policy.ts";
import { compileValidation, type Validated } from "./validate.ts";
import { subjectOf, type VerifiedAs } from "./verify/verify.ts";

export interface CompiledStrategy {
  rules: Strategy;
  description: string;
  find(scope: Scope): Modified | undefined;
  /**
   * The matches after the first, followed by the value of `absent_means` if there is one. Tried only after a dispute.
   */
  findLater(scope: Scope): Modified[];
  explain(scope: Scope): string[] | undefined;
}

export interface CompiledField {
  name: string;
  rules: Field;
  /** The members of `validation.enum`. */
  allowed?: string[];
  /**
   * What the field means, such as the current price or the currency. Undefined where verification has no rule for it.
   */
  subject?: VerifiedAs;
  strategies: CompiledStrategy[];
  validate(value: NonNullable<Value>): Validated;
}

export interface CompiledSpec {
  spec: Spec;
  markers: Record<keyof PageMarkers, Selector[]>;
  each?: (page: Page) => Scope[];
  /** Currencies first, since an amount may need its record's currency. */
  fields: CompiledField[];
  /** Those whose values are verified, the price first. */
  verified: CompiledField[];
  /** The order of keys in a record's canonical JSON. */
  sortedNames: string[];
  follow?: LinkFinder;
  next?: LinkFinder;
  policy: UrlPolicy;
}

type Loose = Parameters<StrategyDefinition["compile"]>[0];

/** Throws `OptionError` for a spec that lint would refuse. */
export function compileSpec(spec: Spec): CompiledSpec {
  const { empty = [], denied = [], gone = [] } = spec.page ?? {};
  // A page that was rendered, but never became ready, shows placeholders where its values belong.
  const require = [spec.page?.require ?? [], spec.source?.render?.wait_for ?? []].flat();
  const fields = Object.entries(spec.fields).map(([name, rules]) => compileField(spec, name, rules));
  return {
    spec,
    markers: mapValues({ require, empty, denied, gone }, (sources) =>
      sources.map(selectorOption),
    ) as CompiledSpec["markers"],
    each: spec.records && compileEach(eachStrategy(spec.records.each), spec.locale),
    fields: fields.sort((a, b) => Number(b.rules.type === "currency") - Number(a.rules.type === "currency")),
    verified: fields
      .filter(({ subject, rules }) => subject && rules.verify !== false)
      .sort((a, b) => Number(b.name === "price") - Number(a.name === "price")),
    sortedNames: Object.keys(spec.fields).sort(),
    follow: spec.source?.follow && compileLinks(spec.source.follow),
    next: spec.source?.next && compileLinks(spec.source.next, spec.source.request),
    policy: urlPolicy(spec),
  };
}

export function eachStrategy(each: string | Strategy): Strategy {
  return typeof each === "string" ? { type: "css", selector: each } : each;
}

export function compileEach(strategy: Strategy, locale?: string): (page: Page) => Scope[] {
  const each = strategyTypes[strategy.type]?.compileEach?.(strategy as Loose, locale);
  if (!each) {
    const help = `use ${Object.entries(strategyTypes)
      .flatMap(([name, type]) => (type.compileEach ? name : []))
      .join(", ")}`;
    throw new OptionError("type", {
      code: "invalid-value",
      message: "this type of strategy cannot list records",
      help,
    });
  }
  const key = `each ${canonicalJson(strategy)} ${strategy.type === "auto" ? locale : ""}`;
  return (page) => page.memo(key, () => withElementParents(each(page)));
}

function compileField(spec: Spec, name: string, rules: Field): CompiledField {
  const context = {
    name,
    type: rules.type,
    role: rules.role,
    locale: spec.locale,
    allowed: rules.validation?.enum?.map(String),
  };
  return {
    name,
    rules,
    allowed: context.allowed,
    subject: subjectOf(name, rules),
    strategies: rules.strategies.map((strategy) => compileStrategy(strategy, context)),
    validate: compileValidation(rules.validation ?? {}, (text) => readLiteral(spec, rules, text)),
  };
}

export function compileStrategy(rules: Strategy, field: FieldContext): CompiledStrategy {
  const type = strategyTypes[rules.type];
  if (!type)
    throw new OptionError("type", {
      code: "invalid-value",
      message: "unknown type of strategy",
      help: "run `sitespec lint`",
    });
  const find = type.compile(rules as Loose, field);
  const modify = compileModifiers(rules, field, type.ownsPattern === true);
  // Results are cached by the strategy's rules, so two versions of a spec that read one page share the work, and so do
  // the records of a listing.
  const key = JSON.stringify([rules, field]);
  const inRecords = `records ${key}`;
  const onPage = (page: Page): Modified | undefined => page.memo(key, () => modify(find({ page })));
  const inRecord = (scope: Scope): Match | undefined => {
    const kind = recordKindOf(scope);
    return !kind || canRead(type, kind) ? find(scope) : undefined;
  };
  const inParents = (parents: Scope[]): Modified | undefined =>
    modify(parents.reduce<Match | undefined>((match, parent) => match ?? inRecord(parent), undefined));
  return {
    rules,
    description: describeStrategy(rules),
    findLater(scope) {
      if (rules.scope === "parent" && recordKindOf(scope)) return [];
      const later =
        type.findLater?.(rules as Loose, field, rules.scope === "page" ? { page: scope.page } : scope) ?? [];
      return [...later, undefined].flatMap((match) => modify(match) ?? []);
    },
    explain: (scope) => type.explain?.(rules as Loose, field, scope),
    find(scope) {
      const kind = recordKindOf(scope);
      if (scope.candidate && rules.type === "plugin") return modify(find(scope));
      if (!kind || rules.scope === "page") return onPage(scope.page);
      const answers = scope.page.memo(inRecords, () => new Map());
      if (rules.scope !== "parent")
        return canRead(type, kind) ? remember(answers, scope, () => modify(find(scope))) : undefined;
      const parents = scope.parents?.() ?? [];
      return remember(answers, parents, () => inParents(parents));
    },
  };
}

function recordKindOf(scope: Scope): RecordKind | undefined {
  if (scope.variant) return "variant";
  return scope.element ? "element" : (scope.linked ?? scope.data) !== undefined ? "data" : undefined;
}

/** A value written in a spec or an expected file, in the field's normal form; null where it is not of the field's type. */
export function readLiteral(spec: Spec, field: Field, text: string, pageUrl?: string): Value {
  const reading = valueTypes[field.type].read(text, {
    locale: spec.locale,
    machine: true,
    allowed: field.validation?.enum?.map(String),
    url: { base: pageUrl ?? `https://${spec.site}/`, keepFragment: field.keep_fragment, dropParams: field.drop_params },
  });
  return reading.status === "read" ? reading.value : null;
}
