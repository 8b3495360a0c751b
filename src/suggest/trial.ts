// Runs one strategy at a time through the real extractor, verification included.
import { type CompiledSpec, compileSpec } from "../extract/compile.ts";
import { readRecord } from "../extract/record.ts";
import { subjectOf, type VerifiedAs } from "../extract/verify/verify.ts";
import { remember } from "../model/collections.ts";
import { OverLimitError } from "../model/limits.ts";
import type { AmountRole, FieldType, Value } from "../model/record.ts";
import type { Match } from "../product/match.ts";
import type { Strategy } from "../spec/format.ts";
import { type Field, fieldOf, type Spec } from "../spec/spec.ts";
import { type Example, scopeOf } from "./example.ts";

export interface TrialResult {
  /** What the strategy's first match reads, disputed or not. */
  value: Value;
  /** It would cost the whole record: the text is ambiguous, or fails validation. */
  isRejected: boolean;
  isConfirmed?: boolean;
  dispute?: { reason: string; role?: AmountRole };
}

/** `caught` is a mistake that verification sees, so that a later match or strategy gets the turn. */
export type Grade = "right" | "silent" | "caught" | "wrong" | "unknown";

/** What strategies read for one field. Each runs at most once on each example, and only when asked. */
export class Trial {
  readonly spec: Spec;
  readonly name: string;
  readonly field: Field;
  readonly type: FieldType;
  readonly locale: string | undefined;
  /** What the field is verified as. */
  readonly subject: VerifiedAs | undefined;
  readonly #runs = new Map<Strategy, unknown>();

  constructor(spec: Spec, name: string) {
    this.spec = spec;
    this.name = name;
    this.field = fieldOf(spec, name);
    this.type = this.field.type;
    this.locale = spec.locale;
    this.subject = subjectOf(name, this.field);
  }

  result(strategy: Strategy, example: Example): TrialResult {
    const { compiled, results } = this.#runOf(strategy);
    return remember(results, example, () => this.#read(compiled, example));
  }

  /** What a strategy finds, whether or not that is a value. */
  match(strategy: Strategy, example: Example): Match | undefined {
    const own = this.#runOf(strategy).compiled.fields.find(({ name }) => name === this.name);
    return own?.strategies[0]?.find(scopeOf(this.spec, example));
  }

  grade(strategy: Strategy, example: Example): Grade {
    const { value, isRejected, dispute } = this.result(strategy, example);
    const known = example.values[this.name];
    if (isRejected) return "wrong";
    if (dispute && !(value === known && example.stated?.includes(this.name))) return "caught";
    if (value === null) return "silent";
    return known === undefined ? "unknown" : value === known ? "right" : "wrong";
  }

  /** The first of these candidates that finds anything on the example. */
  readerOf<One extends { strategy: Strategy }>(chain: One[], example: Example): One | undefined {
    return chain.find(({ strategy }) => this.grade(strategy, example) !== "silent");
  }

  gradeBy(chain: { strategy: Strategy }[], example: Example): Grade {
    const reader = this.readerOf(chain, example);
    return reader ? this.grade(reader.strategy, example) : "silent";
  }

  valueBy(chain: { strategy: Strategy }[], example: Example): Value {
    const reader = this.readerOf(chain, example);
    return reader ? this.result(reader.strategy, example).value : null;
  }

  #runOf(strategy: Strategy): { compiled: CompiledSpec; results: Map<Example, TrialResult> } {
    return remember(this.#runs, strategy, () => ({ compiled: this.#compile(strategy), results: new Map() }));
  }

  /** Amounts are read in the record's currency, and a list price and a currency are held against its price. */
  #compile(strategy: Strategy): CompiledSpec {
    const { spec, name, field } = this;
    const context = Object.entries(spec.fields)
      .filter(([other, { type }]) => other !== name && (other === "price" || type === "currency"))
      .filter(() => field.type === "money" || field.type === "currency")
      .map(([other, rules]) => [other, other === "price" ? rules : { ...rules, verify: false }]);
    const alone = { ...field, required: false, cross_check: undefined, strategies: [strategy] };
    return compileSpec({ ...spec, identity: [], fields: { ...Object.fromEntries(context), [name]: alone } });
  }

  #read(compiled: CompiledSpec, example: Example): TrialResult {
    try {
      const scope = scopeOf(this.spec, example);
      const { data, provenance, errors } = readRecord(compiled, scope, {}, () => undefined).record;
      const { read, reason, role, verified } = provenance[this.name] ?? {};
      return {
        value: read ?? data[this.name] ?? null,
        isRejected: errors.some(({ field, category }) => field === this.name && category !== "disputed"),
        isConfirmed: verified === "confirmed",
        ...(reason !== undefined && { dispute: { reason, role } }),
      };
    } catch (error) {
      if (error instanceof OverLimitError) return { value: null, isRejected: true };
      throw error;
    }
  }
}

/** The order to search fields in: the list price and the currency are verified against the price. */
export function priceFirst({ fields }: Spec): string[] {
  return Object.keys(fields).sort((a, b) => Number(b === "price") - Number(a === "price"));
}

export function isMistake(grade: Grade): boolean {
  return grade === "wrong" || grade === "caught";
}

export function strategyKey({ primary: _primary, ...strategy }: Strategy): string {
  return JSON.stringify(Object.entries(strategy).sort());
}
