// What `sitespec confirm` publishes.
import type { Block, GateRule } from "../model/gate.ts";
import type { HeldValue, Hold } from "../model/run.ts";
import type { Change, Snapshot, StagedRun, StoredRecord } from "../model/store.ts";
import { changeOf, differences, snapshotOf, type Transition, withBackground } from "./changes.ts";
import { compare } from "./compare.ts";
import { disputedSources, fingerprintOf } from "./disputes.ts";
import { heldIn, heldValues, omittedFrom } from "./held-values.ts";
import { memoryAfter } from "./known-values.ts";
import { lastSeenOf } from "./readings.ts";

export interface Unconfirmed {
  published?: Snapshot;
  /** The last run, where it is to be published though these blocked it. */
  blocked?: { run: StagedRun; blocks: Block[] };
}

export interface Confirmed {
  /** Absent where nothing is published. */
  publish?: Transition;
  released: HeldValue[];
  stillHeld: HeldValue[];
  /** Disputed optional values that records are still published without. */
  stillOmitted: HeldValue[];
  /** The ids that were named, and that had a value waiting. */
  found: string[];
}

/** The holds that a block has already shown to the person who overrules it. */
const REPORTED_BY: Partial<Record<GateRule, Hold["cause"][]>> = {
  disputed: ["disputed"],
  value_shift: ["shift", "move"],
};

/** Publishes values exactly as they were read. A later run's other values are judged against them. */
export function confirmValues({ published, blocked }: Unconfirmed, ids: string[], all: boolean, at: string): Confirmed {
  const { snapshot, changes: ofRun } = blocked ? compare(published, blocked.run) : { snapshot: published, changes: [] };
  if (!snapshot) return { released: [], stillHeld: [], stillOmitted: [], found: [] };
  const { publication } = snapshot;

  // `--all` releases only holds that the person has been shown. Confirming that pages are gone must not release a price
  // that this run newly held.
  const causes = blocked?.blocks.flatMap(({ rule }) => REPORTED_BY[rule] ?? []) ?? [];
  const wasHeld = ({ id, field, after }: HeldValue): boolean => published?.records.get(id)?.held?.data[field] === after;
  const reported = heldValues(snapshot).filter((value) => wasHeld(value) || causes.includes(value.cause));
  const chosen = new Set([...(all ? reported.map(({ id }) => id) : []), ...ids]);

  const records = new Map(snapshot.records);
  const [released, changes]: [HeldValue[], Change[]] = [[], []];
  for (const old of [...chosen].flatMap((id) => snapshot.records.get(id) ?? [])) {
    const values = old.held ? heldIn(old, publication.fields) : omittedFrom(old);
    if (values.length === 0) continue;
    const record = withValues(old, values, snapshot);
    const { stamp = lastSeenOf(old, publication), page } = old.held ?? {};
    records.set(old.id, record);
    released.push(...values);
    const change = changeOf(
      "confirmed",
      record,
      { ...stamp, at },
      { page, before: differences(old.data, record.data) },
    );
    changes.push(withBackground(change, old, lastSeenOf(old, publication)));
  }

  const next = snapshotOf(publication, records);
  // A value that is released as its run is published was never held.
  const kept = ofRun.filter(({ id, kind }) => kind !== "held" || !chosen.has(id));
  const releasedIds = new Set(released.map(({ id }) => id));
  return {
    publish: blocked || released.length > 0 ? { snapshot: next, changes: [...kept, ...changes] } : undefined,
    released,
    stillHeld: heldValues(next),
    stillOmitted: [...records.values()].flatMap(omittedFrom),
    found: ids.filter((id) => releasedIds.has(id)),
  };
}

function withValues(old: StoredRecord, values: HeldValue[], { publication }: Snapshot): StoredRecord {
  const { provenance, ...read } = old.held ?? old;
  const stamp = old.held?.stamp ?? lastSeenOf(old, publication);
  const data = { ...read.data, ...Object.fromEntries(values.map(({ field, after }) => [field, after])) };
  const accepted = disputedSources({ data, provenance })
    .filter(([field]) => data[field] !== null)
    .map(([field, source]) => [field, fingerprintOf(source)]);
  const isShown = old.status === "held" || old.status === "seen";
  return {
    ...old,
    ...(isShown ? { status: "seen", lastSeen: undefined } : { lastSeen: old.held?.stamp }),
    data,
    provenance,
    changedAt: differences(old.data, data) ? stamp.at : old.changedAt,
    ...memoryAfter(old, data, publication.fields),
    ...(accepted.length > 0 && { accepted: Object.fromEntries(accepted) }),
    held: undefined,
  };
}
