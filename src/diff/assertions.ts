import { statedValue } from "../extract/stated.ts";
import type { PageResult } from "../model/page.ts";
import type { ExtractedRecord, Value } from "../model/record.ts";
import { suggestChoice } from "../model/spelling.ts";
import { fromFirstDifference, plural, quote, shellWord } from "../model/text.ts";
import type { Expected, ExpectedRecord } from "../spec/expected-format.ts";
import type { Finding } from "../spec/finding.ts";
import { identityFields, type Spec } from "../spec/spec.ts";
import type { KeyPath } from "../spec/yaml-file.ts";
import { resolveUrl } from "../values/url.ts";
import { pairUp } from "./pair.ts";

export interface Assertion {
  /** Places are keys of the expected file. `field` is set where one value is at fault. */
  failures: (Finding & { field?: string })[];
  /** The row that stands for each record. Absent where the file lists no records, or the wrong number. */
  rows?: Map<ExtractedRecord, ExpectedRecord>;
}

/** Holds a page's result against its expected file. */
export function assertExpected(spec: Spec, expected: Expected, result: PageResult): Assertion {
  const help = `mend the spec, or run ${quote(acceptCommand(spec.name))} if the new result is right`;
  const failure = (at: KeyPath, message: string): Assertion["failures"][number] => ({
    code: "expectation-failed",
    message,
    help,
    at,
  });

  const outcome = expected.outcome ?? (expected.records?.length || expected.follow?.length ? "ok" : undefined);
  const wrongOutcome = outcome
    ? outcome !== result.outcome
    : expected.records && result.outcome !== "ok" && result.outcome !== "empty";
  if (wrongOutcome) {
    return {
      failures: [
        failure(
          ["outcome"],
          `the outcome is ${result.outcome}, not ${outcome ?? "ok"}${result.reason ? `: ${result.reason}` : ""}`,
        ),
      ],
    };
  }
  const failures: Assertion["failures"] = [];
  if (expected.next !== undefined && !statesNext(expected, result)) {
    failures.push(failure(["next"], `the next page is ${show(result.next ?? null)}, not ${show(expected.next)}`));
  }
  if (expected.follow && !statesFollow(expected, result)) {
    failures.push(
      failure(
        ["follow"],
        `\`source.follow\` finds ${plural(result.follow?.length ?? 0, "link")}, which differ from the ${expected.follow.length} listed`,
      ),
    );
  }
  if (!expected.records) return { failures };

  const valid = result.records.filter((record) => record.valid);
  const records = [valid, result.records].find(({ length }) => length === expected.records?.length);
  if (!records) {
    const [rejection] = result.records.flatMap(({ errors }) => errors);
    const message = `the page gives ${plural(valid.length, "valid record")}, not ${expected.records.length}${rejection ? `; one is rejected: ${rejection.message}` : ""}`;
    return { failures: [...failures, failure(["records"], message)] };
  }

  const rows = new Map<ExtractedRecord, ExpectedRecord>();
  for (const [[index, row] = [], record] of pairRows(spec, expected, records)) {
    if (index === undefined || !row || !record) continue;
    rows.set(record, row);
    // A row matches a rejected record only if it has null for the rejected field.
    const unstated = record.errors.find(({ field }) =>
      field ? row[field] !== null : !Object.values(row).includes(null),
    );
    if (unstated)
      failures.push({
        ...failure(["records", index, unstated.field ?? ""], `the record is rejected: ${unstated.message}`),
        field: unstated.field,
      });
    for (const field of Object.keys(row).filter((name) => name !== unstated?.field)) {
      const at = ["records", index, field];
      if (!Object.hasOwn(spec.fields, field)) {
        failures.push({
          code: "unknown-field",
          message: `${quote(field)} is not a field of the spec`,
          help: `${suggestChoice(field, Object.keys(spec.fields))} (${quote(acceptCommand(spec.name))} drops removed fields)`,
          at,
          part: "key",
        });
      } else if (!statesValue(spec, expected, row, field, record.data[field] ?? null)) {
        const [actual, stated] = fromFirstDifference(record.data[field] ?? null, row[field] ?? null, 100);
        failures.push({ ...failure(at, `${quote(field)} is ${show(actual)}, not ${show(stated)}`), field });
      }
    }
  }
  return { failures, rows };
}

/** Each row of the file, with its position, beside the record that it stands for. */
export function pairRows(
  spec: Spec,
  expected: Expected,
  records: ExtractedRecord[],
): [[number, ExpectedRecord] | undefined, ExtractedRecord | undefined][] {
  const identity = identityFields(spec);
  const key = (read: (field: string) => Value | undefined): string | null => {
    const values = identity.map(read);
    return values.length > 0 && values.every((value) => value !== undefined && value !== null)
      ? JSON.stringify(values)
      : null;
  };
  return pairUp(
    [...(expected.records ?? []).entries()],
    records,
    ([, row]) => key((field) => statedValue(spec, row, field, expected.url)),
    ({ data }) => key((field) => data[field]),
  );
}

export function statesValue(spec: Spec, expected: Expected, row: ExpectedRecord, name: string, actual: Value): boolean {
  if (actual !== null && row[name] !== null && row[name] !== undefined && String(row[name]) === String(actual))
    return true;
  const stated = statedValue(spec, row, name, expected.url);
  const ignoresCase = spec.fields[name]?.validation?.enum && typeof stated === "string" && typeof actual === "string";
  return ignoresCase ? stated.toLowerCase() === actual.toLowerCase() : stated === actual;
}

export function statesNext({ next, url }: Expected, result: PageResult): boolean {
  return next !== undefined && (next === null ? undefined : (resolveUrl(next, url)?.href ?? next)) === result.next;
}

export function statesFollow({ follow, url }: Expected, result: PageResult): boolean {
  return follow?.map((link) => resolveUrl(link, url)?.href).join(" ") === result.follow?.join(" ");
}

/** Why the page fails, where its expected file does not say that it should. Undefined where it reads. */
export function unexplainedFailure(expected: Expected, { outcome, reason, records }: PageResult): string | undefined {
  // `outcome: ok` does not excuse a rejected record; only `records` can.
  if (expected.records || (expected.outcome && outcome !== "ok")) return undefined;
  if (outcome !== "ok")
    return outcome === "empty" || outcome === "gone" ? undefined : `the outcome is ${outcome}: ${reason}`;
  const [rejection] = records.flatMap(({ errors }) => errors);
  return rejection && `a record is rejected: ${rejection.message}`;
}

export function acceptCommand(name: string): string {
  return `sitespec accept ${shellWord(name)}`;
}

function show(value: Value): string {
  return value === null ? "missing" : quote(value);
}
