import type { AmountRole, FieldType } from "../model/record.ts";
import type { Page } from "../page/page.ts";
import type { Match } from "../product/match.ts";
import type { Scope } from "../product/scope.ts";
import type { Strategy, StrategyOptions } from "../spec/format.ts";

/** Undefined where nothing matched. */
export type Finder = (scope: Scope) => Match | undefined;

export interface FieldContext {
  name: string;
  type: FieldType;
  role?: AmountRole;
  locale?: string;
  /** The field's `validation.enum`. */
  allowed?: readonly string[];
}

/** What a match of `records.each` is. A strategy that reads `data` can also read a `variant`. */
export type RecordKind = "element" | "data" | "variant";

type Option = keyof StrategyOptions | "pattern";
type With<Keys extends Option> = Strategy & Required<Pick<Strategy, Keys>>;

/** One type of strategy. The JSON Schema, lint and the extractor all learn of it from here. */
export interface StrategyDefinition<Needs extends Option = Option> {
  /** For hover text. */
  summary: string;
  needs: Needs[];
  takes?: Option[];
  /** The kinds of `records.each` match that it can look inside; `compileEach` gives the first. Default: any. */
  reads?: RecordKind[];
  /** It runs `pattern` itself, so the modifier does not run it again. */
  ownsPattern?: true;
  /** Throws `OptionError` where an option cannot be compiled. */
  compile(strategy: With<Needs>, field: FieldContext): Finder;
  /** The matches after the first, for when that one is disputed. */
  findLater?(strategy: With<Needs>, field: FieldContext, scope: Scope): Match[];
  /** For `--explain`, where the spec does not show how the strategy finds its text. */
  explain?(strategy: With<Needs>, field: FieldContext, scope: Scope): string[];
  /** Present where the type can serve as `records.each`. */
  compileEach?(strategy: With<Needs>, locale?: string): (page: Page) => Scope[];
}

export function canRead({ reads }: StrategyDefinition, kind: RecordKind): boolean {
  return !reads || reads.includes(kind) || (kind === "variant" && reads.includes("data"));
}

export function defineStrategy<Needs extends Option = never>(type: StrategyDefinition<Needs>): StrategyDefinition {
  return type as StrategyDefinition;
}
