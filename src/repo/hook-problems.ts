import type { Diagnostic } from "../model/diagnostic.ts";
import type { FieldTrigger } from "../model/notify.ts";
import { suggestChoice } from "../model/spelling.ts";
import { plural, quote } from "../model/text.ts";
import type { Spec } from "../spec/spec.ts";
import { cellNamed, ownPriceIn } from "../values/own-price.ts";
import { money } from "../values/quantity.ts";
import { valueTypes } from "../values/types.ts";
import { CONFIG_FILES, type Repository } from "./repository.ts";
import { sourcePlanOf } from "./source-plan.ts";

type Problem = Pick<Diagnostic, "message" | "help">;

/** For `lint` and each run: the triggers that could never fire. Nobody would notice that otherwise. */
export function hookProblems(repository: Repository): Diagnostic[] {
  const triggers = (repository.config.notify ?? []).flatMap(({ on }) => on.filter((one) => one !== "drift"));
  const specs = triggers.length > 0 ? repository.names.flatMap((name) => repository.load(name).spec ?? []) : [];
  if (specs.length === 0) return [];
  const columns = triggers.flatMap(({ below, above }) => [below, above]).filter((limit) => typeof limit === "string");
  const rows = columns.length > 0 ? specs.flatMap((spec) => sourcePlanOf(repository, spec).rows) : [];
  const problems = [
    ...triggers.flatMap((trigger) => triggerProblem(trigger, specs) ?? []),
    ...[...new Set(columns)].flatMap(
      (column) => columnProblem(column, rows, repository.config.status_page?.currency) ?? [],
    ),
  ];
  const file = CONFIG_FILES.find((name) => repository.tree.list(".").some((entry) => entry.name === name));
  const unique = new Map(problems.map((problem) => [problem.message, problem]));
  return Array.from(unique.values(), (problem) => ({
    code: "trigger-cannot-fire",
    severity: "warning",
    ...problem,
    file,
  }));
}

function triggerProblem({ field, falls, rises, below, above }: FieldTrigger, specs: Spec[]): Problem | undefined {
  const types = specs.flatMap(({ fields }) => (Object.hasOwn(fields, field) ? (fields[field]?.type ?? []) : []));
  if (types.length === 0) {
    const known = [...new Set(specs.flatMap(({ fields }) => Object.keys(fields)))];
    return {
      message: `\`notify\` names the field ${quote(field)}, which no spec has`,
      help: suggestChoice(field, known),
    };
  }
  const [goesDown, goesUp] = [(falls ?? below) !== undefined, (rises ?? above) !== undefined];
  if (goesDown && goesUp) {
    const message = `a trigger on ${quote(field)} waits for one change that goes both up and down`;
    return { message, help: "all conditions of a trigger must hold; write one trigger for each direction" };
  }
  if ((goesDown || goesUp) && !types.some((type) => valueTypes[type].numeric))
    return {
      message: `${quote(field)} is no number, so it cannot fall, rise or cross a limit`,
      help: "give `field` alone",
    };
  return undefined;
}

function columnProblem(
  column: string,
  rows: { line: number; columns: Record<string, string> }[],
  usual: string | undefined,
): Problem | undefined {
  const cells = rows.map(({ line, columns }) => ({ line, columns, cell: cellNamed(columns, column) }));
  if (cells.every(({ cell }) => cell === undefined)) {
    const known = [...new Set(rows.flatMap(({ columns }) => Object.keys(columns)))];
    const isNumber = money.read(column, {}).status === "read" || known.length === 0;
    return {
      message: `\`notify\` names the column ${quote(column)}, which no sheet has`,
      help: isNumber
        ? "name a column of the watch list, or write a number without quotes"
        : suggestChoice(column, known),
    };
  }
  const unread = cells.filter(({ columns, cell = "" }) => /\d/.test(cell) && !ownPriceIn(columns, column, { usual }));
  const [first] = unread;
  if (!first) return undefined;
  return {
    message: `${quote(column)} is not one clear amount in ${plural(unread.length, "row")}, such as ${quote(first.cell)} on line ${first.line} of its sheet`,
    help: "write it with its decimals, such as `1299.00`",
  };
}
