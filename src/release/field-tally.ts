import { readLiteral } from "../extract/compile.ts";
import { isRequired } from "../extract/record.ts";
import type { Sample, WinCount } from "../model/drift.ts";
import type { FieldFacts } from "../model/facts.ts";
import { type ExtractedRecord, type Provenance, strategyLabel, type Value } from "../model/record.ts";
import type { StoredRecord } from "../model/store.ts";
import { quote } from "../model/text.ts";
import { type Field, isPrimary, type Spec } from "../spec/spec.ts";
import { OccurrenceTally } from "./occurrences.ts";

/** A primary strategy's later match counts too, where it won because the first was disputed. */
export function isFallback(field: Field, { strategy, reason, verified }: Provenance): boolean {
  return verified !== "disputed" && (reason !== undefined || !isPrimary(field, strategy));
}

export interface Observation {
  record: ExtractedRecord;
  published?: StoredRecord;
  soldOut: boolean;
}

export class FieldTally implements FieldFacts {
  readonly fallbackWins: number[];
  readonly misses = new OccurrenceTally();
  fillable = 0;
  readonly nulls = new OccurrenceTally();
  readonly vanished = new OccurrenceTally();
  readonly overlooked = new OccurrenceTally();
  readonly signals: Value[] | undefined;
  readonly #spec: Spec;
  readonly #name: string;
  readonly #rules: Field;
  #primaryWins = 0;

  constructor(spec: Spec, name: string, rules: Field) {
    this.#spec = spec;
    this.#name = name;
    this.#rules = rules;
    this.fallbackWins = rules.strategies.map(() => 0);
    const primaries = rules.strategies.filter((_strategy, position) => isPrimary(rules, position));
    const onlySignal = primaries.every((one) => one.present_means !== undefined && one.absent_means === undefined);
    if (onlySignal && primaries.length > 0)
      this.signals = primaries.map((one) => readLiteral(spec, rules, String(one.present_means)) ?? null);
  }

  get count(): WinCount {
    return { primary: this.#primaryWins, total: this.#primaryWins + this.misses.count };
  }

  add(observation: Observation, sample: (note?: string) => Sample): void {
    const { record, soldOut } = observation;
    const value = record.data[this.#name] ?? null;
    const source = record.provenance[this.#name];
    const required = isRequired(this.#spec, this.#rules, record.data);
    // A dispute has an alert of its own.
    if ((this.#rules.required && !required) || source?.verified === "disputed") return;
    if (!required && !soldOut && record.valid) {
      this.fillable++;
      if (value === null) this.#addNull(observation, sample);
    }
    if (!source) {
      const reason = (): string | undefined => record.errors.find(({ field }) => field === this.#name)?.message;
      if (required) this.misses.add(() => sample(reason()));
    } else if (!isFallback(this.#rules, source)) {
      this.#primaryWins++;
    } else if (source.reason !== undefined || !this.#primaryHadNothingToRead(value, soldOut)) {
      this.fallbackWins[source.strategy] = (this.fallbackWins[source.strategy] ?? 0) + 1;
      this.misses.add(() => sample(source.reason ?? `${strategyLabel(source)} read ${quote(source.raw)}`));
    }
  }

  #addNull({ record: { data, provenance }, published }: Observation, sample: (note?: string) => Sample): void {
    this.nulls.add(sample);
    if (this.#rules.type !== "money") return;
    const hadOne = published?.status === "seen" && (published.data[this.#name] ?? null) !== null;
    const saleEnded = Number(data.price) > Number(published?.data.price);
    if (hadOne && !saleEnded) this.vanished.add(() => sample("the price did not rise, so no sale ended"));
    const former = this.#name === "list_price" ? provenance.price?.former : undefined;
    if (former !== undefined) this.overlooked.add(() => sample(`the page shows ${former} as the former price`));
  }

  /** A sold-out page shows no cart button and often no price, though its structured data may still tell both. */
  #primaryHadNothingToRead(value: Value, soldOut: boolean): boolean {
    return this.signals ? !this.signals.includes(value) : soldOut && this.#rules.type === "money";
  }
}
