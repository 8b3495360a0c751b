import { groupBy } from "../model/collections.ts";
import { type Alert, causeKey, type DriftState } from "../model/drift.ts";
import { compareText } from "../model/text.ts";

/** A site, or an incident, as a channel sees it. */
export interface Subject {
  /** `site:<name>` or `incident:<cause>`. */
  key: string;
  /** That of the name which a renamed spec had. */
  formerKey?: string;
  name: string;
  /** The keys of its causes, and of those among them that the latest run showed. */
  causes: string[];
  active: string[];
  /** When its latest runs ran, oldest first. */
  runs: string[];
  /** How far back its state reaches. */
  startedAt: string;
  /** Why its trouble is over, once it has no causes. */
  ending?: "recovered" | "removed" | "dispersed";
}

export interface Incident extends Subject {
  members: Subject[];
}

export function siteKey(name: string): string {
  return `site:${name}`;
}

/** `roots` are its root causes, and undefined for a site whose spec has been removed. */
export function siteSubject(name: string, state: DriftState, roots: Alert[] | undefined): Subject {
  const last = state.runs.at(-1);
  // A run that shows the start of new trouble is no recovery: the issue would be closed and at once reopened.
  const isWell = last?.published && !Object.values(state.streaks).some(({ bad }) => bad);
  return {
    key: siteKey(name),
    name,
    causes: (roots ?? []).map(causeKey),
    active: (roots ?? []).filter(({ seenAt }) => seenAt === last?.at).map(causeKey),
    runs: state.runs.map(({ at }) => at),
    startedAt: state.startedAt,
    ending: roots === undefined ? "removed" : isWell ? "recovered" : undefined,
  };
}

/** No run can store an alert for a site whose state cannot be read. */
export function unreadableSubject(name: string, now: string): Subject {
  const causes = [causeKey({ kind: "gate_blocked" })];
  return { key: siteKey(name), name, causes, active: causes, runs: [], startedAt: now };
}

export function incidentSize(sites: number, setting: number | undefined): number {
  return setting ?? Math.max(5, Math.ceil(sites / 20));
}

/**
 * Groups the sites that have no issue of their own by their first cause. `size` of them start an incident. One that
 * is under way keeps them until fewer than half that are left, and then has no causes, and no members.
 */
export function findIncidents(fleet: Subject[], unfiled: Subject[], underWay: string[], size: number): Incident[] {
  const byCause = groupBy(unfiled, ({ causes }) => `incident:${causes[0]}`);
  const [startedAt] = fleet.map((site) => site.startedAt).sort(compareText);
  if (startedAt === undefined) return [];
  const keys = new Set([...underWay.filter((key) => key.startsWith("incident:")), ...byCause.keys()]);
  return [...keys].sort(compareText).flatMap((key): Incident[] => {
    const name = key.slice("incident:".length);
    const sites: Subject[] = byCause.get(key) ?? [];
    const active = sites.filter((site) => site.active.includes(name));
    // Shops reprice on their own, and each held value needs its own answer.
    if (!underWay.includes(key) && (active.length < size || name.startsWith("values_held"))) return [];
    const members = sites.length * 2 >= size ? sites : [];
    const latest = (members.length > 0 ? members : fleet).reduce((a, b) => (lastRun(b) > lastRun(a) ? b : a));
    return [
      {
        key,
        name,
        members,
        causes: members.length > 0 ? [name] : [],
        active: members.length > 0 && active.length > 0 ? [name] : [],
        runs: latest.runs,
        startedAt,
        ending: sites.length > 0 ? "dispersed" : "recovered",
      },
    ];
  });
}

export function lastRun({ runs, startedAt }: Subject): string {
  return runs.at(-1) ?? startedAt;
}
