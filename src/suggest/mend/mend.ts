import type { LastGood } from "../../model/repair.ts";
import type { Page } from "../../page/page.ts";
import { isListing } from "../../spec/expected-format.ts";
import type { Spec } from "../../spec/spec.ts";
import type { ExamplePage } from "../draft/example.ts";
import { type Reader, Trials } from "../trial.ts";
import { applyChanges, type Change, type Mending } from "./change.ts";
import { mendFields } from "./fields.ts";
import { mendEach, mendLinks, mendMarker } from "./structure.ts";
import { chooseStudied, recallLastGood, type Sheet, survey, withoutRequire } from "./survey.ts";

/** Finds what is broken in a spec, going by these pages, and the changes that mend it. Of the sound pages it
 * studies a few, and `toStudy`, so the caller must verify the changes on all. */
export async function mendSpec(
  spec: Spec,
  pages: ExamplePage[],
  published: LastGood[],
  read: Reader,
  toStudy: Page[],
): Promise<Mending> {
  const trials = new Trials(read);
  const listings = spec.source?.follow ? pages.filter(({ expected }) => isListing(expected) && !expected.retired) : [];
  const withRecords = pages.filter((one) => !listings.includes(one) && (one.expected.outcome ?? "ok") === "ok");
  const surveyed: Sheet[] = [];
  for (const one of withRecords) surveyed.push(await survey(spec, one, trials));

  const each = await mendEach(spec, surveyed, published, trials);
  const listed = applyChanges(spec, each.changes);
  const sheets: Sheet[] = [];
  for (const sheet of surveyed) {
    const isNewlyListed = each.changes.length > 0 && sheet.result.outcome === "selector_drift";
    sheets.push(isNewlyListed ? { ...(await survey(listed, sheet, trials)), lacksMarker: true } : sheet);
  }
  chooseStudied(sheets, toStudy);
  trials.keep(sheets.filter(({ isStudied, lacksMarker }) => isStudied || lacksMarker).map(({ page }) => page));
  await recallLastGood(listed, sheets, published, trials);
  const fields = await mendFields(listed, sheets, trials);
  // Mending the rest would get that price published.
  if (fields.readsDoubtfulPrice) return { changes: [], abstentions: fields.abstentions };

  const proposed = [...each.changes, ...fields.changes];
  const touched = new Set(proposed.flatMap(({ repair }) => repair.pages));
  const changed = sheets.filter(
    ({ page, lacksMarker, expected }) => !expected.retired && (lacksMarker || touched.has(page.input.source)),
  );
  const readable = await readablePages(applyChanges(spec, proposed), changed, trials);
  // A look-alike on a page that still gives no record may be the heading of an error page.
  const isBorneOut = ({ repair }: Change): boolean =>
    repair.evidence !== "likeness" || readable.some(({ page }) => repair.pages.includes(page.input.source));
  const changes = proposed.filter(isBorneOut);
  const mended = applyChanges(spec, changes);

  const others = pages.filter(
    ({ page, expected }) =>
      expected.outcome === "selector_drift" ||
      (changed.some((one) => one.page === page) && !readable.some((one) => one.page === page)),
  );
  const rest: Mending[] = [];
  for (const position of spec.page?.require?.keys() ?? [])
    rest.push(
      await mendMarker(
        mended,
        position,
        readable,
        others.map(({ page }) => page),
        trials,
      ),
    );
  const follow = await mendLinks(spec, "follow", listings, listings, trials);
  const moved = listings.filter(({ page }) => follow.changes[0]?.repair.pages.includes(page.input.source));
  const paged = spec.source?.follow ? listings : sheets.filter(({ result }) => result.outcome === "ok");
  rest.push(follow, await mendLinks(spec, "next", paged, [...moved, ...readable], trials));
  return {
    changes: [...changes, ...rest.flatMap((one) => one.changes)],
    abstentions: [each, fields, ...rest].flatMap((one) => one.abstentions),
  };
}

/** The pages that give a valid record with at least half of its values. */
async function readablePages(spec: Spec, sheets: Sheet[], trials: Trials): Promise<Sheet[]> {
  const unmarked = withoutRequire(spec);
  const readable: Sheet[] = [];
  for (const sheet of sheets) {
    const { records } = await trials.visit(sheet.page, () => trials.read(unmarked, sheet.page));
    const values = records.filter(({ valid }) => valid).map(({ data }) => Object.values(data));
    if (values.some((all) => all.filter((value) => value !== null).length >= all.length / 2)) readable.push(sheet);
  }
  return readable;
}
