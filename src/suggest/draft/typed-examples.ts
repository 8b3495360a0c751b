import { readLiteral } from "../../extract/compile.ts";
import { SitespecError } from "../../model/diagnostic.ts";
import type { Value } from "../../model/record.ts";
import { quote } from "../../model/text.ts";
import type { Field, Spec } from "../../spec/spec.ts";
import { valueTypes } from "../../values/types.ts";
import { isElsewhere } from "../meaning.ts";
import { findValue, searchFor } from "../search.ts";
import { scopeOf, type Trials } from "../trial.ts";
import type { Example } from "./example.ts";

export interface TypedExample {
  field: string;
  text: string;
}

/** Gives each value that the user typed to the first record that shows it. It replaces what was guessed of its field. */
export async function placeTyped(
  spec: Spec,
  typed: TypedExample[],
  examples: Example[],
  trials: Trials,
): Promise<void> {
  const taken = new Map(typed.map(({ field }) => [field, new Set<Example>()]));
  for (const { field, text } of typed) {
    const free = examples.filter((example) => !taken.get(field)?.has(example));
    const [example, value] = (await firstHolder(spec, field, readings(spec, field, text), free, trials)) ?? [];
    if (!example || value === undefined) {
      throw new SitespecError({
        code: "example-not-found",
        message: `no page shows ${quote(text)} for ${quote(field)}`,
        help: "copy the value from one of the pages; one that scripts add after loading needs `source.render`",
      });
    }
    example.values[field] = value;
    taken.get(field)?.add(example);
  }
}

/** People copy a value as the page shows it, or type it in its normal form. */
function readings(spec: Spec, name: string, text: string): NonNullable<Value>[] {
  const field = spec.fields[name] as Field;
  const shown = field.type === "url" ? undefined : valueTypes[field.type].read(text, { locale: spec.locale });
  const values = [shown?.status === "read" ? shown.value : null, readLiteral(spec, field, text)];
  return [...new Set(values)].filter((value) => value !== null);
}

async function firstHolder(
  spec: Spec,
  name: string,
  values: NonNullable<Value>[],
  examples: Example[],
  trials: Trials,
): Promise<[Example, Value] | undefined> {
  let aside: [Example, Value] | undefined;
  for (const example of examples) {
    for (const value of values) {
      const places = await trials.visit(example.page, () => {
        const scope = scopeOf(spec, example);
        return findValue(searchFor(spec, name, scope), value).map(({ spot }) => isElsewhere(spot, scope));
      });
      if (places.includes(false)) return [example, value];
      if (places.length > 0) aside ??= [example, value];
    }
  }
  return aside;
}
