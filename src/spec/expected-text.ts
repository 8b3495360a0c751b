import { Document, isMap, isScalar, isSeq, parseDocument, visit } from "yaml";
import type { PageResult } from "../model/page.ts";
import type { Value } from "../model/record.ts";
import type { Expected, ExpectedRecord } from "./expected-format.ts";
import type { Spec } from "./spec.ts";

/** What an expected file says when it asserts the whole of a result. */
export function expectationOf(spec: Spec, result: PageResult): Expected {
  const { outcome, follow, next = null } = result;
  const paginates = outcome === "ok" && spec.source?.next && (follow || !spec.source.follow);
  const records =
    outcome === "ok" && !follow ? result.records.filter(({ valid }) => valid).map(({ data }) => data) : undefined;
  return { outcome, ...(records && { records }), ...(follow && { follow }), ...(paginates && { next }) };
}

export function expectedText(expected: Expected): string {
  return new Document(expected).toString({ lineWidth: 0 });
}

/**
 * An expected file's text with new assertions. Its other keys and its comments stay, and so does each value for which
 * `holds` is true, however it was spelled.
 */
export function updateExpectedText(
  text: string,
  assertions: Expected,
  holds: (row: number, field: string, value: Value) => boolean,
): string {
  const document = parseDocument(text);
  if (!isMap(document.contents)) return text + expectedText(assertions);
  // Written back as a number, `00123` would lose its zeros.
  visit(document, {
    Scalar(_key, node) {
      if (typeof node.value === "number" && node.source !== String(node.value)) node.value = node.source;
    },
  });
  for (const key of ["outcome", "records", "follow", "next"] as const) {
    const rows = document.get(key);
    if (assertions[key] === undefined) document.delete(key);
    else if (
      key === "records" &&
      isSeq(rows) &&
      rows.items.length === assertions.records?.length &&
      rows.items.every(isMap)
    ) {
      for (const [index, record] of assertions.records.entries())
        updateRow(rows.items[index], record, (field, value) => holds(index, field, value));
    } else document.set(key, assertions[key]);
  }
  const updated = document.toString({ lineWidth: 0 });
  return text.includes("\r\n") ? updated.replaceAll("\n", "\r\n") : updated;
}

function updateRow(row: unknown, record: ExpectedRecord, holds: (field: string, value: Value) => boolean): void {
  if (!isMap(row)) return;
  row.items = row.items.filter(({ key }) => Object.hasOwn(record, String(isScalar(key) ? key.value : key)));
  for (const [field, value] of Object.entries(record)) if (!holds(field, value)) row.set(field, value);
}
