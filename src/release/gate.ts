// Whether a run as a whole can be trusted. Trouble short of that costs only the records concerned.
import { tableEntries } from "../model/collections.ts";
import type { Cases, RunFacts } from "../model/facts.ts";
import type { Block, GatePolicy, GateRule, GateSettings } from "../model/gate.ts";
import type { Counts, FailureCategory } from "../model/run.ts";
import type { Snapshot, StagedRun } from "../model/store.ts";
import { plural, quote, shellWord } from "../model/text.ts";
import { lacksChoice } from "../product/choice-marker.ts";
import { BUILT_IN_LIMITS } from "../spec/defaults.ts";
import type { Spec } from "../spec/spec.ts";
import { outputFault } from "./output.ts";

export interface GatedRun {
  spec: Spec;
  facts: RunFacts;
  counts: Counts;
  stagedRun: StagedRun;
  previous?: Snapshot;
  /** Published records that the run leaves as they are. */
  carried?: number;
}

type Objection = Pick<Block, "message" | "help">;
type Rules = Partial<Record<GateRule, (run: GatedRun) => Objection | false | "">>;

/** One or two bad pages cost only their own records, even on a site that has no others. */
const FEWEST_PAGES = 3;
const MAX_CONFLICT_RATE = 0.1;
const NO_CASES: Cases = { count: 0 };

export function policyOf(settings: GateSettings = {}): GatePolicy {
  return { version: 2, ...settings };
}

/** Why the run may not be published. Faults are checked first: an incomplete run would also look like a drop in records. */
export function judgeRun(run: GatedRun): Block[] {
  const apply = (rules: Rules, confirmable: boolean): Block[] =>
    tableEntries(rules).flatMap(([rule, test]) => {
      const objection = test(run);
      return objection ? [{ rule, ...objection, confirmable }] : [];
    });
  const faults = apply(FAULTS, false);
  return faults.length > 0 ? faults : apply(DOUBTS, true);
}

const REPORT_IT = "this is a fault in sitespec: run again, and report it if it stays";

/** The run is wrong or incomplete, so `confirm` cannot publish it. */
const FAULTS: Rules = {
  listing_failed: ({ facts, spec }) => {
    const cases = facts.cases("failed_listing");
    const isPlainList = !spec.source?.next && !spec.source?.follow && !spec.source?.sitemap;
    const mayBeEmpty =
      cases.first?.category === "selector_drift" && !lacksChoice(spec.page?.require, cases.first.marker);
    const help =
      remedy(cases, spec) +
      (mayBeEmpty ? "; for a listing that is rightly empty, add a `page.empty` marker" : "") +
      (isPlainList ? "; if these are product pages, set `page.role: product`" : "");
    return cases.count > 0 && found(`${plural(cases.count, "listing page")} failed`, cases, help);
  },
  pagination_loop: ({ facts }) => {
    const cases = facts.cases("pagination_loop");
    const help = "narrow `source.next` so that it matches nothing on the last page; for `param`, check its name";
    return cases.count > 0 && found("the listing's pages form a loop", cases, help);
  },
  max_pages: ({ facts }) => {
    const cases = facts.cases("max_pages");
    return cases.count > 0 && found("the listing was not read to its end", cases, "raise `source.next.max_pages`");
  },
  failed_pages: (run) => {
    const { facts, spec } = run;
    const [failed, limit] = [facts.cases("failed_page"), spec.gate.max_failed_page_rate];
    if (limit !== undefined) {
      const share = over(failed.count, productPages(facts), limit, "product page");
      const help = `${remedy(failed, spec)}; or raise \`gate.max_failed_page_rate\``;
      return share && found(`${share} failed`, failed, help);
    }
    const { drifted, rejected } = untrustedPages(run);
    const share = drifted.count >= rejected.count && overHalf(drifted.count + rejected.count, facts);
    if (share) return found(`${share} drifted`, drifted, remedy(drifted, spec));
    return failed.count > 0 && readNothing(run) && found("nothing was read", failed, remedy(failed, spec));
  },
  rejected_rate: (run) => {
    const { facts, counts, spec } = run;
    const [cases, limit] = [facts.cases("rejected_record"), spec.gate.max_rejected_rate];
    const mend =
      cases.first?.category === "missing_required" ? `run ${command(spec, "repair", "--from-drift")}` : "mend the spec";
    const help = `see ${command(spec, "export", "--quarantine")}, and ${mend}`;
    if (limit !== undefined) {
      const share = over(counts.rejected, counts.candidates, limit, "record");
      return share && found(`${share} rejected`, cases, `${help}; or raise \`gate.max_rejected_rate\``);
    }
    const { drifted, rejected } = untrustedPages(run);
    const share = rejected.count > drifted.count && overHalf(drifted.count + rejected.count, facts);
    if (share) return found(`the records of ${share} were rejected`, cases, help);
    return cases.count > 0 && readNothing(run) && found("every record was rejected", cases, help);
  },
  identity_conflict: ({ facts, counts }) => {
    const cases = facts.cases("conflict");
    const share = over(cases.count, counts.accepted, MAX_CONFLICT_RATE, "record");
    const help = "add the field that tells them apart to `identity`; if the site changed during the run, run again";
    return share && found(`${share} had another's identity`, cases, help);
  },
  counts_mismatch: ({ counts: n, stagedRun }) =>
    (n.candidates !== n.accepted + n.rejected ||
      n.accepted !== n.staged + n.duplicates + n.conflicts ||
      n.staged !== n.new + n.changed + n.unchanged + n.held ||
      n.staged !== stagedRun.records.length) && { message: "the run's counts do not add up", help: REPORT_IT },
  invalid_output: ({ stagedRun }) => {
    const message = outputFault(stagedRun);
    return message !== undefined && { message, help: REPORT_IT };
  },
};

/** The run is complete, but what it shows is more often a fault than the truth. `confirm --all` can publish it. */
const DOUBTS: Rules = {
  disputed: (run) => {
    const { drifted, rejected } = untrustedPages(run);
    const [cases, others] = [run.facts.cases("disputed_page"), drifted.count + rejected.count];
    const share = cases.count > 0 && overHalf(cases.count + others, run.facts);
    const help = `run ${command(run.spec, "repair", "--from-drift")}; if the values are right after all, publish the run with ${command(run.spec, "confirm", "--all")}`;
    return share && found(`${share} were disputed${others > 0 ? " or drifted" : ""}`, cases, help);
  },
  gone_pages: (run) => {
    const { facts, spec } = run;
    const [gone, failed, limit] = [
      facts.cases("gone_page"),
      facts.cases("failed_page"),
      spec.gate.max_failed_page_rate,
    ];
    if (limit === undefined) {
      // A site's last product may be withdrawn. A site that never gave a record has the wrong URLs.
      const fewest = run.previous?.records.size ? FEWEST_PAGES : 1;
      const summary = `nothing was read, with ${plural(gone.count, "product page")} newly gone`;
      const help = `correct the URLs; ${confirmHelp(spec)}`;
      return gone.count >= fewest && readNothing(run) && found(summary, gone, help);
    }
    const share = over(gone.count + failed.count, productPages(facts), limit, "product page");
    return share && found(`${share} newly gone${failed.count > 0 ? " or failed" : ""}`, gone, confirmHelp(spec));
  },
  gone_listings: (run) => {
    const { facts, spec } = run;
    const [gone, bare, limit] = [facts.cases("gone_listing"), facts.cases("bare_page"), spec.gate.max_failed_page_rate];
    if (gone.count === 0 && bare.count > 0 && readNothing(run))
      return {
        message: `nothing was read: ${quote(bare.first?.url)} has no products`,
        help: `check the URL; ${confirmHelp(spec)}`,
      };
    const share =
      limit === undefined
        ? gone.count > 0 && readNothing(run) && `nothing was read, with ${plural(gone.count, "listing")}`
        : over(gone.count, facts.expected.listings, limit, "listing");
    return share && found(`${share} newly gone`, gone, `correct or remove the URL; ${confirmHelp(spec)}`);
  },
  record_collapse: ({ counts, previous, spec, carried = 0 }) => {
    const [before, after] = [present(previous), counts.staged + carried];
    return (
      over(before - after, before, spec.gate.max_record_drop, "record") && {
        message: `the number of records fell from ${before} to ${after}`,
        help: `${confirmHelp(spec)}; \`gate.max_record_drop\` sets the limit`,
      }
    );
  },
  identity_change: ({ counts, stagedRun, previous, spec, carried = 0 }) => {
    const limit = spec.gate.max_identity_change;
    if (limit === undefined) return false;
    const before = present(previous) - carried;
    const published = stagedRun.records.map(({ id }) => previous?.records.get(id));
    const kept = published.filter((record) => record && !record.missingSince).length;
    const added = counts.staged - published.filter(Boolean).length;
    const share = over(Math.min(before - kept, added), before, limit, "record");
    return (
      share && {
        message: `${share} replaced by new identities, such as ${quote(stagedRun.records[published.indexOf(undefined)]?.id)}`,
        help: `check which strategy reads the identity; ${confirmHelp(spec)}; \`gate.max_identity_change\` sets the limit`,
      }
    );
  },
};

/** Pages that lack a marker, and pages whose records are mostly rejected. A limit in the spec judges its kind instead. */
function untrustedPages({ facts, spec: { gate } }: GatedRun): { drifted: Cases; rejected: Cases } {
  return {
    drifted: gate.max_failed_page_rate === undefined ? facts.cases("drifted_page") : NO_CASES,
    rejected: gate.max_rejected_rate === undefined ? facts.cases("rejected_page") : NO_CASES,
  };
}

/** "4 of 6 pages", where that is enough to doubt the others too. */
function overHalf(pages: number, { expected: { withRecords } }: RunFacts): string | false {
  const isMost = pages >= FEWEST_PAGES && pages > withRecords * BUILT_IN_LIMITS.untrustedPages;
  return isMost && `${pages} of ${withRecords} pages`;
}

function readNothing({ counts, facts }: GatedRun): boolean {
  return counts.accepted === 0 && facts.emptyPages === 0 && facts.earlierPages === 0;
}

/** The last few pages of a large site must not be judged as if they were all of it. */
function productPages({ expected, earlierPages }: RunFacts): number {
  return expected.products + earlierPages;
}

function present(previous?: Snapshot): number {
  return (previous?.publication.totals.seen ?? 0) + (previous?.publication.totals.held ?? 0);
}

/** "3 of 20 records (limit 10%)", where there is a limit and that is over it. */
function over(part: number, whole: number, limit: number | undefined, noun: string): string | false {
  if (limit === undefined || !(part / whole > limit)) return false;
  return `${part} of ${plural(whole, noun)} (limit ${Number((limit * 100).toFixed(2))}%)`;
}

function found(summary: string, { first }: Cases, help: string): Objection {
  return { message: first ? `${summary}; ${first.category} at ${quote(first.url)}: ${first.message}` : summary, help };
}

function command({ name }: Spec, verb: string, option: string): string {
  return quote(`sitespec ${verb} ${shellWord(name)} ${option}`);
}

function confirmHelp(spec: Spec): string {
  return `if that is right, publish the run with ${command(spec, "confirm", "--all")}`;
}

function remedy({ first }: Cases, spec: Spec): string {
  const remedies: Partial<Record<FailureCategory, string>> = {
    selector_drift: lacksChoice(spec.page?.require, first?.marker)
      ? "these may be another store's or currency's pages: mend how `source` chooses one, or the marker if they are the right ones"
      : `run ${command(spec, "repair", "--from-drift")}`,
    invalid_sitemap: "open the sitemap, and check `source.sitemap`",
    denied: "ask the site for access",
    gone: "narrow `source.next` so that it does not lead there",
    robots_disallowed: "remove the URL from `source`, or ask the site to allow it",
    url_not_allowed: "widen `source.allow`, or narrow the selector that leads there",
    not_configured: "supply what is missing",
    not_stored: "add a fixture whose expected file has that `url`",
  };
  return (
    (first && remedies[first.category]) ?? "if it lasts beyond the next run, check the URL and the `fetch` settings"
  );
}
