import { readLiteral } from "../extract/compile.ts";
import { isRequired } from "../extract/record.ts";
import type { Sample, WinCount } from "../model/drift.ts";
import { type ExtractedRecord, strategyLabel, type Value } from "../model/record.ts";
import { quote } from "../model/text.ts";
import { type Field, isPrimary, type Spec } from "../spec/spec.ts";
import { Sightings } from "./sightings.ts";

/** Which strategies won one field in one run, and how often it had no value. */
export class FieldTally {
  readonly rules: Field;
  /** By strategy position. */
  readonly wins: number[];
  /** A fallback won, or nothing did where a value is required. */
  readonly misses = new Sightings();
  /** Records that could have had an optional value, and those of them that have none. */
  fillable = 0;
  readonly nulls = new Sightings();
  /** Where every primary only signals by being present, such as a cart button: the values that they can give. */
  readonly signals: Value[] | undefined;
  readonly #spec: Spec;
  readonly #name: string;
  #primaryWins = 0;

  constructor(spec: Spec, name: string, rules: Field) {
    this.#spec = spec;
    this.#name = name;
    this.rules = rules;
    this.wins = rules.strategies.map(() => 0);
    const primaries = rules.strategies.filter((_strategy, position) => isPrimary(rules, position));
    const onlySignal = primaries.every((one) => one.present_means !== undefined && one.absent_means === undefined);
    if (onlySignal && primaries.length > 0)
      this.signals = primaries.map((one) => readLiteral(spec, rules, String(one.present_means)) ?? null);
  }

  get count(): WinCount {
    return { primary: this.#primaryWins, total: this.#primaryWins + this.misses.count };
  }

  add(record: ExtractedRecord, soldOut: boolean, sample: (note?: string) => Sample): void {
    const value = record.data[this.#name] ?? null;
    const source = record.provenance[this.#name];
    const required = isRequired(this.#spec, this.rules, record.data);
    if (this.rules.required && !required) return;
    if (!required && !soldOut && record.valid) {
      this.fillable++;
      if (value === null) this.nulls.add(sample);
    }
    if (!source) {
      const reason = (): string | undefined => record.errors.find(({ field }) => field === this.#name)?.message;
      if (required) this.misses.add(() => sample(reason()));
      return;
    }

    const primary = isPrimary(this.rules, source.strategy);
    if (!primary && this.#primaryHadNothingToRead(value, soldOut)) return;
    this.wins[source.strategy] = (this.wins[source.strategy] ?? 0) + 1;
    if (primary) this.#primaryWins++;
    else this.misses.add(() => sample(`${strategyLabel(source)} read ${quote(source.raw)}`));
  }

  /** A sold-out page shows no cart button and often no price, though its structured data may still tell both. */
  #primaryHadNothingToRead(value: Value, soldOut: boolean): boolean {
    return this.signals ? !this.signals.includes(value) : soldOut && this.rules.type === "money";
  }
}
