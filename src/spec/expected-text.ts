import { Document, isMap, isNode, isScalar, isSeq, visit, type YAMLMap } from "yaml";
import type { PageResult } from "../model/page.ts";
import type { ExtractedRecord, RecordData, Value } from "../model/record.ts";
import type { Expected, ExpectedRecord } from "./expected-format.ts";
import type { Spec } from "./spec.ts";
import { YamlFile } from "./yaml-file.ts";

/** The expected file that asserts this whole result, apart from disputed values. */
export function expectationOf(spec: Spec, result: PageResult): Expected {
  const { outcome, follow, next = null } = result;
  const paginates = outcome === "ok" && spec.source?.next && (follow || !spec.source.follow);
  const isDisputed = result.records.some(({ errors }) => errors.some(({ category }) => category === "disputed"));
  const records =
    outcome === "ok" && !follow && !isDisputed
      ? result.records.filter(({ valid }) => valid).map(undisputedData)
      : undefined;
  return { outcome, ...(records && { records }), ...(follow && { follow }), ...(paginates && { next }) };
}

function undisputedData({ data, provenance }: ExtractedRecord): RecordData {
  return Object.fromEntries(
    Object.entries(data).filter(([field, value]) => value !== null || provenance[field]?.verified !== "disputed"),
  );
}

export function expectedText(expected: Expected): string {
  return new Document(expected).toString({ lineWidth: 0 });
}

/** The row of the file that stood for a record, and whether it already states a value, however that is spelled. */
export interface EarlierRow {
  index: number;
  states(field: string, value: Value): boolean;
}

/** An expected file's text with new assertions. Its other keys stay, and each row keeps its comments. */
export function updateExpectedText(text: string, assertions: Expected, earlier: (EarlierRow | undefined)[]): string {
  const document = new YamlFile("expected.yml", text).editableDocument();
  if (!document || !isMap(document.contents)) return text.replace(/[^\n]$/, "$&\n") + expectedText(assertions);
  visit(document, {
    // Written back as a number, `00123` would lose its zeros.
    Scalar(_key, node) {
      if (typeof node.value === "number" && node.source !== String(node.value)) node.value = node.source;
    },
    // Aliases are written out, since their anchor may be in a row that changes or goes.
    Alias: (_key, node) => {
      const copy = node.resolve(document)?.clone();
      return isNode(copy) ? Object.assign(copy, { anchor: undefined }) : undefined;
    },
  });
  // `follow` may be all that marks the page as a listing.
  if (document.has("follow") && !assertions.follow && !assertions.records) document.set("listing", true);
  for (const key of ["outcome", "records", "follow", "next"] as const) {
    const rows = document.get(key);
    if (assertions[key] === undefined) document.delete(key);
    else if (key === "records" && isSeq(rows) && rows.items.length > 0) {
      rows.items = (assertions.records ?? []).map((record, position) => {
        const was = earlier[position];
        const row = was && rows.items[was.index];
        return was && isMap(row) ? updateRow(row, record, was) : document.createNode(record);
      });
    } else document.set(key, assertions[key]);
  }
  const updated = document.toString({ lineWidth: 0 });
  return text.includes("\r\n") ? updated.replaceAll("\n", "\r\n") : updated;
}

function updateRow(row: YAMLMap, record: ExpectedRecord, earlier: EarlierRow): YAMLMap {
  row.items = row.items.filter(({ key }) => Object.hasOwn(record, String(isScalar(key) ? key.value : key)));
  for (const [field, value] of Object.entries(record))
    if (!row.has(field) || !earlier.states(field, value)) row.set(field, value);
  return row;
}
