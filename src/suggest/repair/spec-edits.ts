import { isMap } from "yaml";
import { valueAt } from "../../model/collections.ts";
import { insertItem, setValue } from "../../spec/edit.ts";
import type { SpecFile } from "../../spec/format.ts";
import { fieldOf, type Spec } from "../../spec/spec.ts";
import { blockText } from "../../spec/spec-text.ts";
import { YamlFile } from "../../spec/yaml-file.ts";
import { type RepairChange, withPrimaries } from "./change.ts";

const PLACEHOLDER = "sitespec-placeholder";

/**
 * Makes the changes in a spec's text, and leaves the rest of it as it is. What the spec inherits is overridden in its
 * own file: these pages say nothing of the parent's site, or of its other children.
 */
export function editSpec(
  file: YamlFile,
  spec: Spec,
  repaired: Spec,
  changes: RepairChange[],
  parent?: SpecFile,
): YamlFile {
  return changes.reduce((edited, change) => {
    if ("at" in change) {
      if (edited.node(change.at)) return setValue(edited, change.at, change.selector);
      const [section, key] = change.at;
      return setValue(edited, [section, key], valueAt(repaired, [section, key]));
    }
    const old = fieldOf(spec, change.field).strategies;
    const all = withPrimaries(old, change.strategies);
    const path = ["fields", change.field, "strategies"];
    if (!edited.node(path.slice(0, 2)))
      return addField(edited, change.field, { ...parent?.fields?.[change.field], strategies: all });
    const added = all.length - old.length;
    return all.reduce((text, strategy, position) => {
      if (position < added) return insertItem(text, path, position, strategy);
      return strategy === old[position - added] ? text : setValue(text, [...path, position, "primary"], true);
    }, edited);
  }, file);
}

/** In block style, where the file is. */
function addField(file: YamlFile, name: string, rules: object): YamlFile {
  const hasFields = file.node(["fields"]) !== undefined;
  const holder = file.node(hasFields ? ["fields"] : []);
  if (!isMap(holder) || holder.flow) return setValue(file, ["fields", name], rules);
  const { text } = setValue(file, hasFields ? ["fields", name] : ["fields"], PLACEHOLDER);
  const lines = blockText({ fields: { [name]: rules } })
    .trimEnd()
    .split("\n")
    .slice(hasFields ? 1 : 0);
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const indented = (_line: string, indent: string): string =>
    lines.map((line) => indent + line.slice(hasFields ? 2 : 0)).join(newline);
  return new YamlFile(file.path, text.replace(new RegExp(`^( *).*"${PLACEHOLDER}"`, "m"), indented));
}
