// An export as a table.
import { SitespecError } from "../model/diagnostic.ts";
import type { ExportedChange, ExportedFailure, ExportedRecord } from "../model/exported.ts";
import type { FieldType, Value } from "../model/record.ts";
import { suggestChoice } from "../model/spelling.ts";
import { quote } from "../model/text.ts";

export type ExportRow = ExportedRecord | ExportedChange | ExportedFailure;
export type RowKind = keyof typeof OWN_COLUMNS;

const OWN_COLUMNS = {
  records: ["spec", "version", "id", "url", "status", "reason", "seenAt", "runId"],
  changes: ["spec", "version", "id", "url", "status", "kind", "at", "runId"],
  quarantine: ["spec", "id", "url", "category", "field", "message"],
};

/** Only for those who ask. */
const EXTRA_COLUMNS = { records: ["changedAt", "missingSince", "message"], changes: [], quarantine: [] };

const VERIFIED_TYPES: FieldType[] = ["money", "currency", "availability"];
const HELD_TYPES: FieldType[] = [...VERIFIED_TYPES, "number", "integer", "boolean"];

type Cell = (row: ExportRow) => Value | undefined;

export type Column = [name: string, cell: Cell];

export interface NamedField {
  name: string;
  type?: FieldType;
}

export interface ExportNames {
  fields: NamedField[];
  /** Of the team's sheets. */
  columns: string[];
  /** Those that the specs and the watch list have, though these rows may not. */
  unused(): Omit<ExportNames, "unused">;
}

/** A field or column whose name is taken is prefixed with its group: `data.status`. `before` and `held` always are. */
export function standardColumns(kind: RowKind, { fields, columns }: Omit<ExportNames, "unused">): Column[] {
  const named = (types?: FieldType[]): string[] => [
    ...new Set(fields.filter(({ type }) => !types || (type && types.includes(type))).map(({ name }) => name)),
  ];
  const last = new Map(kind === "quarantine" ? [] : lastColumns(kind, named(HELD_TYPES), named(VERIFIED_TYPES)));
  const first = new Map(OWN_COLUMNS[kind].map((key) => [key, at(key)]));
  const add = (group: string, names: string[], prefixed = false): void => {
    for (const name of names)
      first.set(prefixed || first.has(name) || last.has(name) ? `${group}.${name}` : name, at(group, name));
  };
  // A field `url` of that type is the record's `url` already.
  const hasOtherUrl = fields.some(({ name, type }) => name === "url" && type !== "url");
  add(
    "data",
    named().filter((field) => field !== "url" || hasOtherUrl),
  );
  if (kind === "changes") add("before", named(), true);
  if (kind !== "quarantine") add("columns", [...new Set(columns)]);
  return [...first, ...last];
}

/** By their names in the standard table, in any letter case. With its group, a name is right whatever other names there are. */
export function chosenColumns(kind: RowKind, names: ExportNames, wanted: string[]): Column[] {
  const refuse = (message: string, help: string): never => {
    throw new SitespecError({ code: "unknown-column", message, help });
  };
  if (wanted.length === 0) refuse("no column was named", "name some, such as `spec,id,price`");
  const known = allColumns(kind, names);
  const find = (name: string, among: Column[]): Column | undefined =>
    among.find(([one]) => one === name) ?? among.find(([one]) => one.toLowerCase() === name.toLowerCase());
  return wanted.map((name, place) => {
    if (wanted.indexOf(name) < place) refuse(`the column ${quote(name)} is named twice`, "name each once");
    const [, cell] =
      find(name, known) ??
      find(name, allColumns(kind, names.unused())) ??
      refuse(`the ${kind} have no column ${quote(name)}`, suggestChoice(name, [...new Map(known).keys()]));
    return [name, cell];
  });
}

function allColumns(kind: RowKind, names: Omit<ExportNames, "unused">): Column[] {
  const fields = [...new Set(names.fields.map(({ name }) => name))];
  const group = (prefix: string, path: string[], keys: string[]): Column[] =>
    keys.map((key) => [prefix + key, at(...path, key)]);
  return [
    ...standardColumns(kind, names),
    ...group("", [], EXTRA_COLUMNS[kind]),
    ...group("data.", ["data"], fields),
    ...group("held.", ["held", "data"], kind === "quarantine" ? [] : fields),
    ...group("columns.", ["columns"], names.columns),
  ];
}

/** What is held, and what verification made of the values that are published. A new column goes last. */
function lastColumns(kind: RowKind, held: string[], verified: string[]): Column[] {
  const result = (field: string): Cell => {
    const [verdict, value] = [at("provenance", field, "verified"), at("data", field)];
    return (row) => (verdict(row) === "disputed" && value(row) !== null ? "accepted" : verdict(row));
  };
  const objections: Cell = ({ provenance = {} }) =>
    verified.flatMap((field) => (provenance[field]?.reason ? `${field}: ${provenance[field].reason}` : [])).join("; ");
  const [heldFor, missingFor] = [at("held", "reason"), at("reason")];
  const reason: Column = ["reason", (row) => heldFor(row) ?? missingFor(row)];
  return [
    ...(kind === "changes" ? [reason] : []),
    ...held.map((field): Column => [`held.${field}`, at("held", "data", field)]),
    ...verified.map((field): Column => [`verified.${field}`, result(field)]),
    ["verification", objections],
    ["parentVersion", at("parentVersion")],
    ...(kind === "changes"
      ? ["specChanged", "retracted"].map((flag): Column => [flag, (row) => at(flag)(row) ?? false])
      : []),
    ["sheetUrl", at("sheetUrl")],
  ];
}

function at(...path: string[]): Cell {
  return (row) => {
    let value: unknown = row;
    for (const key of path) {
      if (!value || !Object.hasOwn(value, key)) return undefined;
      value = (value as Record<string, unknown>)[key];
    }
    return value as Value | undefined;
  };
}
