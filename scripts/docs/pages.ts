// A page marks each generated part with `<!-- generated: name -->` and `<!-- /generated -->`.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parse } from "yaml";
import { ALERT_KINDS, ruleFor } from "../../src/drift/rules.ts";
import { commandHelp } from "./commands.ts";
import { csvColumns } from "./csv-columns.ts";
import { libraryJobs } from "./library.ts";
import { code, sentence, table } from "./markdown.ts";
import { keySections, keyTable, strategyTable, typeTable } from "./schema-keys.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const PART = /(<!-- generated: ([\w-]+) -->\n).*?(<!-- \/generated -->)/gs;

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const schema = (name) => JSON.parse(read(`schemas/meta/${name}.schema.json`));
const action = (part) => Object.entries<{ default?: string; description: string }>(parse(read("action.yml"))[part]);

const PARTS = {
  "spec-keys": () => keySections(schema("spec"), { "records.each": "#fieldsnamestrategies" }),
  "config-keys": () =>
    keySections(schema("config"), { "defaults.gate": "spec-keys.md#gate", "defaults.drift": "spec-keys.md#drift" }),
  "expected-keys": () => keyTable(schema("expected")),
  strategies: () => strategyTable(schema("spec")),
  types: () => typeTable(schema("spec")),
  commands: commandHelp,
  "library-jobs": () => libraryJobs(ROOT),
  "csv-columns": csvColumns,
  "action-inputs": () =>
    table(
      ["Input", "Default", "Meaning"],
      action("inputs").map(([name, input]) => [
        code(name),
        input.default ? code(input.default) : "",
        sentence(input.description),
      ]),
    ),
  "action-outputs": () =>
    table(
      ["Output", "Meaning"],
      action("outputs").map(([name, output]) => [code(name), sentence(output.description)]),
    ),
  alerts: () =>
    table(
      ["Kind", "The issue says"],
      ALERT_KINDS.map((kind) => [
        `[${code(kind)}](../internals/thresholds.md#${kind})`,
        ruleFor(kind).headline.replace("%", "*field*"),
      ]),
    ),
};

/** Each page that has a generated part, by its path, as it should be. */
export function freshPages(): Map<string, string> {
  const folder = join(ROOT, "docs/reference");
  const unused = new Set(Object.keys(PARTS));
  const fill = (_, start, name, end) => {
    if (!unused.delete(name)) throw new Error(`the generated part "${name}" is unknown, or is used twice`);
    return `${start}\n${PARTS[name]()}\n\n${end}`;
  };
  const pages = readdirSync(folder)
    .map((name) => [join(folder, name), readFileSync(join(folder, name), "utf8")])
    .filter(([, text]) => text.includes("<!-- generated: "))
    .map(([path, text]): [string, string] => [path, text.replace(PART, fill)]);
  if (unused.size > 0) throw new Error(`no page has the generated part "${[...unused][0]}"`);
  return new Map(pages);
}
