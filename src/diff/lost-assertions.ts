import { plural, quote } from "../model/text.ts";
import type { Expected } from "../spec/expected-format.ts";

/** What an expected file asserted on the base and no longer does, in words. A changed value is still asserted. */
export function lostAssertions(before: Expected, after: Expected): string[] {
  if (before.retired) return [];
  const now = after.retired ? {} : after;
  const keys = (["outcome", "next", "follow"] as const).filter(
    (key) => before[key] !== undefined && now[key] === undefined,
  );
  const counts = ({ records = [] }: Expected): Map<string, number> => {
    const byField = new Map<string, number>();
    for (const field of records.flatMap(Object.keys)) byField.set(field, (byField.get(field) ?? 0) + 1);
    return byField;
  };
  const remaining = counts(now);
  const fields = [...counts(before)].flatMap(([field, count]) => {
    const lost = count - (remaining.get(field) ?? 0);
    return lost > 0 ? [count > 1 ? `${quote(field)} of ${plural(lost, "record")}` : quote(field)] : [];
  });
  return [...fields, ...keys.map((key) => quote(key))];
}
