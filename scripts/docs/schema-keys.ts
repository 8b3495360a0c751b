// Tables of keys, from a JSON Schema. Its descriptions are the doc comments of the types in src/.
import { code, sentence, table } from "./markdown.ts";

const WORDS = { string: "text", boolean: "boolean", integer: "whole number", object: "mapping", null: "`null`" };

const resolve = (schema, node) =>
  node.$ref ? { ...schema.definitions[node.$ref.split("/").at(-1)], ...node, $ref: undefined } : node;
const anchorOf = (heading) => `#${heading.replace(/[^\w-]/g, "")}`;

/** The top-level keys alone. */
export function keyTable(schema): string {
  return tableOf(schema, schema, "", () => undefined);
}

/** The top-level keys, and then a section for each mapping below them. `elsewhere` links those that stand in another place. */
export function keySections(schema, elsewhere = {}): string {
  const sections = [{ node: schema, path: "" }];
  const linkTo = (node, path) => {
    if (elsewhere[path]) return elsewhere[path];
    if (!sections.some((one) => one.node.properties === node.properties)) sections.push({ node, path });
    return anchorOf(sections.find((one) => one.node.properties === node.properties).path);
  };
  const written = [];
  // Each table adds the sections that it links to.
  for (const { node, path } of sections) written.push({ path, text: tableOf(schema, node, path, linkTo) });
  const topOrder = Object.keys(schema.properties);
  const place = ({ path }) => topOrder.indexOf(path.split(".")[0]);
  return written
    .sort((a, b) => place(a) - place(b))
    .map(({ path, text }) => (path ? `### ${code(path)}\n\n${text}` : text))
    .join("\n\n");
}

function tableOf(schema, { properties, required = [] }, path, linkTo): string {
  const keys = [...new Set([...required, ...Object.keys(properties)])];
  const rows = keys.map((key) => {
    const node = resolve(schema, properties[key]);
    const fallback = node.default === undefined ? "" : ` Default: ${code(node.default)}.`;
    const value = describeValue(schema, node, path ? `${path}.${key}` : key, linkTo);
    return [
      code(key) + (required.includes(key) ? " (required)" : ""),
      value,
      sentence((node.description ?? "") + fallback),
    ];
  });
  return table(["Key", "Value", "Meaning"], rows);
}

function describeValue(schema, given, path, linkTo): string {
  const node = resolve(schema, given);
  const inner = (part, suffix = "") => describeValue(schema, part, path + suffix, linkTo);
  if (node.anyOf) return node.anyOf.map((part) => inner(part)).join(" or ");
  if (node.enum || node.const) return (node.enum ?? [node.const]).map(code).join(", ");
  if (node.type === "array") return `list of ${inner(node.items)}`;
  if (node.properties) {
    const link = linkTo(node, path);
    return link ? `[mapping](${link})` : "mapping";
  }
  if (node.additionalProperties?.type || node.additionalProperties?.$ref || node.additionalProperties?.anyOf)
    return `by name: ${inner(node.additionalProperties, ".<name>")}`;
  const types = [node.type].flat();
  if (types.length > 2) return "any value";
  return types.map((type) => WORDS[type] ?? type).join(" or ") + rangeOf(node);
}

function rangeOf({ minimum, exclusiveMinimum, maximum }): string {
  if (exclusiveMinimum !== undefined) return ` above ${exclusiveMinimum}`;
  if (minimum === undefined) return "";
  return maximum === undefined ? ` from ${minimum}` : `, ${minimum} to ${maximum}`;
}

export function strategyTable({ definitions: { Strategy } }): string {
  const { enum: names, enumDescriptions } = Strategy.properties.type;
  const rules = names.map((name) => Strategy.allOf.find((rule) => rule.if.properties.type.const === name).then);
  // An option of the strategies' own is one that some other strategy refuses.
  const options = [...new Set<string>(rules.flatMap((rule) => Object.keys(rule.properties)))];
  const rows = rules.map(({ required, properties: refused }, index) => [
    code(names[index]),
    [
      ...required.map((option) => `**${code(option)}**`),
      ...options.filter((option) => !(option in refused || required.includes(option))).map(code),
    ].join(", "),
    sentence(enumDescriptions[index]),
  ]);
  return table(["`type`", "Options", "Reads"], rows);
}

export function typeTable({ definitions: { FieldRules } }): string {
  const { enum: names, enumDescriptions } = FieldRules.properties.type;
  return table(
    ["Type", "Holds"],
    names.map((name, index) => [code(name), sentence(enumDescriptions[index])]),
  );
}
