import { standardColumns } from "../../src/report/export-columns.ts";
import { code, table } from "./markdown.ts";

const KINDS = ["records", "changes", "quarantine"] as const;
const PLACEHOLDERS = { fields: [{ name: "<field>", type: "money" as const }], columns: ["<column>"] };

/** The export says which columns there are, and a column without its line here stops the generator. */
const MEANINGS = {
  spec: "The spec's name",
  version: "The spec's version when the record was last read",
  id: "The record's identity",
  url: "The record's own URL, or else its page's",
  status: "One of the [statuses](#statuses). Only `seen` is current",
  reason: "Why the record is held, stale or missing",
  seenAt: "The start of the run that last read the record",
  runId: "The run that read the record, or made the change",
  "<field>": "One for each field of the specs: its published value",
  "<column>": "One for each column of your sheets",
  "held.<field>": "What the site shows while the record is held. Text, dates and URLs have this column only on request",
  "verified.<field>":
    "For the published value: `confirmed`, `unconfirmed`, `disputed` (it is left out) or `accepted` (disputed, and confirmed by you)",
  verification: "What the page says against the published record's values",
  parentVersion: "The version of the spec that it extends, and after a `+` that of the spec above that one",
  sheetUrl:
    "The URL of the line's row, exactly as your sheet has it. Join on this, since `url` is [normalised](types.md#urls)",
  kind: "The [kind of change](#changes)",
  at: "When the change was published",
  "before.<field>": "The old value of a field that changed",
  specChanged: "The spec or its parent has another version than when the record was last read",
  retracted: "[`restore`](state.md#taking-bad-data-back) has taken the change back",
  category: "The [category](monitoring.md#runbook) of the failure",
  field: "The field at fault",
  message: "The failure in words",
};

/** Each kind of export's header line, and then what each column holds. */
export function csvColumns(): string {
  const headers = KINDS.map((kind) => [kind, standardColumns(kind, PLACEHOLDERS).map(([name]) => name)] as const);
  const names = [...new Set(headers.flatMap(([, names]) => names))];
  const odd = [...names, ...Object.keys(MEANINGS)].find((name) => !(names.includes(name) && name in MEANINGS));
  if (odd) throw new Error(`the CSV column "${odd}" is in only one of the export and scripts/docs/csv-columns.ts`);
  const lines = headers.map(([kind, names]) => `${`${kind}:`.padEnd(12)}${names.join(",")}`);
  const rows = names.map((name) => [code(name), MEANINGS[name]]);
  return `\`\`\`text\n${lines.join("\n")}\n\`\`\`\n\n${table(["Column", "Holds"], rows)}`;
}
