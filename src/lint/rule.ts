import type { Finding } from "../spec/finding.ts";
import type { Strategy } from "../spec/format.ts";
import { isPlaceholder } from "../spec/salvage.ts";
import type { Field, Spec } from "../spec/spec.ts";
import type { KeyPath } from "../spec/yaml-file.ts";

/** `whole` is false where schema errors left parts of the spec out: a rule must not then complain that something is missing. */
export type LintRule = (spec: Spec, whole: boolean) => Iterable<Finding>;

export interface PlacedStrategy {
  name: string;
  field: Field;
  strategy: Strategy;
  position: number;
  at: KeyPath;
}

/** Every field's strategies, except those that failed the schema. */
export function strategiesOf(spec: Spec): PlacedStrategy[] {
  return Object.entries(spec.fields).flatMap(([name, field]) =>
    field.strategies
      .map((strategy, position) => ({ name, field, strategy, position, at: ["fields", name, "strategies", position] }))
      .filter(({ strategy }) => !isPlaceholder(strategy)),
  );
}
