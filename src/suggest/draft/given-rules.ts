// A draft whose rules were not searched for: a feed's, a parent's, or `auto` on each variant.

import { mapValues } from "../../model/collections.ts";
import type { Diagnostic } from "../../model/diagnostic.ts";
import type { DraftedField } from "../../model/draft.ts";
import type { ExtractedRecord } from "../../model/record.ts";
import { plural } from "../../model/text.ts";
import { isMarkup } from "../../product/markup.ts";
import { isListing } from "../../spec/expected-format.ts";
import type { SpecFile } from "../../spec/format.ts";
import { isPrimary, type Spec } from "../../spec/spec.ts";
import type { ExamplePage, PageReader } from "../example.ts";
import { type Draft, noteReading, unread } from "./draft.ts";

/** `earlier` is a draft from the same pages, which has told what each is good for. */
export async function draftOf(
  file: SpecFile,
  spec: Spec,
  pages: ExamplePage[],
  read: PageReader,
  earlier?: Draft,
): Promise<Draft> {
  const { unused = [], diagnostics = [], missing = [] } = earlier ?? {};
  const draft = unread({ file, fields: [], missing, unused, diagnostics });
  const records: ExtractedRecord[] = [];
  const later = laterStrategies(spec).map((alone) => ({ alone, records: [] as ExtractedRecord[] }));
  let unpriced = 0;
  for (const one of pages.filter(({ page }) => !unused.some((other) => other.page === page.input.source))) {
    const listing = isListing(one.expected) || isListing(earlier?.readings.get(one) ?? {});
    const result = await read(spec, one.page, { stated: one.expected.records, listing });
    // A feed also lists gifts and samples, with a price of zero. The rules are right to give no record for those.
    const isFeed = !isMarkup(one.page) && result.records.some(({ valid }) => valid);
    const priced = isFeed ? result.records.filter((record) => !lacksOnlyPrice(record)) : result.records;
    noteReading(draft, spec, one, { ...result, records: priced });
    records.push(...priced);
    unpriced += result.records.length - priced.length;
    for (const trial of later) trial.records.push(...(await read(trial.alone, one.page, { listing })).records);
  }
  if (unpriced > 0 && !earlier) draft.diagnostics = [...draft.diagnostics, unpricedNotice(unpriced)];
  const fields = Object.entries(spec.fields).map(([name, field]): DraftedField => {
    const strategies = field.strategies.map((strategy, position) => ({
      strategy,
      primary: isPrimary(field, position),
      reads: (later[position - 1]?.records ?? records).filter(
        ({ data, provenance }) => data[name] !== null && provenance[name]?.strategy === 0,
      ).length,
      right: 0,
      wrong: 0,
    }));
    return { name, type: field.type, records: records.length, known: 0, strategies };
  });
  return { ...draft, fields, missing: missing.filter((name) => !records.some(({ data }) => data[name])) };
}

/** The spec with only each field's second strategy, then with only its third…: a fallback reads more than it wins. */
function laterStrategies(spec: Spec): Spec[] {
  const most = Math.max(1, ...Object.values(spec.fields).map(({ strategies }) => strategies.length));
  return Array.from({ length: most - 1 }, (_, index) => ({
    ...spec,
    fields: mapValues(spec.fields, (field) => {
      const strategy = field.strategies[index + 1];
      return strategy ? { ...field, strategies: [strategy] } : field;
    }),
  }));
}

function lacksOnlyPrice({ valid, data, errors }: ExtractedRecord): boolean {
  return (
    !valid && data.price === null && errors.every(({ field, category }) => field === "price" && category !== "disputed")
  );
}

function unpricedNotice(count: number): Diagnostic {
  return {
    code: "catalogue-incomplete",
    severity: "notice",
    message: `${plural(count, "product")} in the feed ${count === 1 ? "has" : "have"} no price, or a price of zero, and will give no record`,
    help: "each run counts them as rejected, and `sitespec export --quarantine` lists them",
  };
}
