import { pageKey } from "../crawl/redirect.ts";
import { isListing } from "../crawl/targets.ts";
import type { JudgedRun } from "../model/facts.ts";
import type { Block } from "../model/gate.ts";
import type { Counts, HeldValue, Visit } from "../model/run.ts";
import type { Coverage, Quarantined, Snapshot, StagedRun, Stamp, UnseenUrl } from "../model/store.ts";
import type { PlannedRow } from "../spec/source-plan.ts";
import type { Spec } from "../spec/spec.ts";
import type { Transition } from "./changes.ts";
import { compare } from "./compare.ts";
import { type PartialRun, RunTally } from "./facts.ts";
import { judgeRun } from "./gate.ts";
import { heldValues } from "./held-values.ts";
import { oldestReadAt } from "./readings.ts";
import { joinRows } from "./rows.ts";

export interface RunVerdict {
  counts: Counts;
  blocks: Block[];
  /** Absent where the run is blocked. */
  publish?: Transition;
  /** The run, where it is blocked and `confirm` may publish it. */
  blockedRun: StagedRun | null;
  /** What is held, or would be once the run is confirmed. */
  held: HeldValue[];
  quarantine: Quarantined[];
  unseen: UnseenUrl[];
  /** For the drift rules. */
  judged: JudgedRun;
}

interface Before {
  previous?: Snapshot;
  missingDays?: number;
  rows?: PlannedRow[];
  /** Absent where the visits are all of the site's pages. */
  part?: PartialRun & { unseen: UnseenUrl[] };
}

/** Judges a crawl, or the part of one that is to be published now. It sees only the checkpoint, so it cannot tell a resumed run from an uninterrupted one. */
export function reachVerdict(spec: Spec, stamp: Stamp, visits: Iterable<Visit>, before: Before = {}): RunVerdict {
  const { previous, part, rows = [] } = before;
  const coverage: Coverage = { read: [], unread: part?.unread ?? [], unasked: [] };
  const facts = new RunTally(spec, covering(visits, coverage), previous, part);
  const stagedRun = facts.stage.stagedRun(stamp, before.missingDays);
  if (part || coverage.unasked.length > 0) stagedRun.coverage = coverage;
  if (rows.length > 0) {
    const { cellsOf } = joinRows(spec, rows, stagedRun.records);
    for (const record of stagedRun.records) record.columns = cellsOf(record)[0]?.columns;
  }
  const { snapshot, changes, repricings, carried, ...comparison } = compare(previous, stagedRun);
  const counts = { ...facts.counts, ...comparison.counts };
  const blocks = judgeRun({ spec, facts, counts, stagedRun, previous, carried });

  const published = blocks.length === 0;
  const confirmable = blocks.every((block) => block.confirmable);
  const held = heldValues(published ? snapshot : previous);
  const gate = { published, reasons: blocks.map(({ message }) => message) };
  const unread = new Set(coverage.unread);
  const stillUnseen = part?.unseen.filter(({ url }) => unread.has(url));
  return {
    counts,
    blocks,
    publish: published ? { snapshot, changes } : undefined,
    blockedRun: !published && confirmable ? stagedRun : null,
    held: !published && confirmable ? heldValues(snapshot) : held,
    quarantine: facts.quarantine,
    unseen: facts.listed.unseen(published ? snapshot : previous, facts.stage.conflicted, stamp, stillUnseen),
    judged: {
      at: stamp.at,
      facts,
      gate,
      held,
      repricings,
      ...(part && published && { oldestReadAt: oldestReadAt(snapshot.publication) }),
    },
  };
}

function* covering(visits: Iterable<Visit>, { read, unasked }: Coverage): Generator<Visit> {
  for (const visit of visits) {
    const isOwnPage = !isListing(visit) || (visit.kind === "listing" && !visit.continued);
    if (isOwnPage) (visit.outcome === "host_backed_off" ? unasked : read).push(pageKey(visit.url));
    yield visit;
  }
}
