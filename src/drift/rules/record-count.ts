import { plural } from "../../model/text.ts";
import { type DriftFinding, type DriftRule, patienceFor, type RuleContext } from "../rule.ts";

const OPEN_BELOW = 0.7;
const CLEAR_FROM = 0.85;
const FEWEST_LOST = 5;

export const NEXT_PAGE = "next_page";

/** A listing that yields fewer records than it has, though all of its pages read. */
export const recordCount: DriftRule = {
  headline: "a listing gives too few records",
  steps: ["rerun", "accept"],
  find: (context) => (context.facts.isPartial ? [] : [...shrunk(context), ...gainedNextPage(context)]),
  isClear: ({ facts, gate, state: { baseline } }, { subject }) =>
    subject === NEXT_PAGE
      ? gate.published && facts.unfollowed.count <= (baseline.unfollowed ?? Number.POSITIVE_INFINITY)
      : facts.records >= (baseline.records ?? 0) * CLEAR_FROM,
  clearRuns: 2,
};

function shrunk({ spec, facts, state }: RuleContext): DriftFinding[] {
  const usual = Math.round(state.baseline.records ?? 0);
  const lost = usual - facts.records;
  const oneRecordEach = spec.pageRole === "product" && !spec.records && !spec.source?.follow;
  const allRead = facts.unserved + facts.seen({ kind: "invalid_pages" }).count <= facts.pages / 20;
  if (oneRecordEach || !allRead || lost < FEWEST_LOST || facts.records >= usual * OPEN_BELOW) return [];
  const message = `the site gave ${facts.records} of its usual ${usual} records`;
  return [{ message, samples: [], patience: patienceFor(lost, usual) }];
}

/** A spec may well mean to watch only a listing's first page, so only a next page that is new counts. */
function gainedNextPage({ spec, facts, state }: RuleContext): DriftFinding[] {
  const { count, samples } = facts.unfollowed;
  if (count <= (state.baseline.unfollowed ?? count)) return [];
  const remedy = spec.source?.next ? "`source.next` does not find" : "the spec has no `source.next` to follow";
  const message = `${plural(count, "listing has", "listings have")} a next page, which ${remedy}`;
  return [{ subject: NEXT_PAGE, message, samples, patience: 1 }];
}
