// What is news about a site's trouble. Every channel asks here.
import type { Told } from "../model/notify.ts";
import { lastRun, type Subject } from "./subject.ts";

export interface Telling<Kind> {
  /** What people know once they have been told. */
  told: Told;
  news?: { kind: Kind; causes: string[] } | { kind: NonNullable<Subject["ending"]> };
}

/** For people who know of no trouble. Undefined unless the latest run showed a cause. */
export function onset(subject: Subject): Telling<"began"> | undefined {
  const { causes, active } = subject;
  if (active.length === 0) return undefined;
  return { told: { causes, muted: [], at: lastRun(subject) }, news: { kind: "began", causes } };
}

/** For people who know of trouble. Undefined where its causes are gone, but the site has not had a clean run yet. */
export function sequel(subject: Subject, { causes: known, muted }: Told): Telling<"changed"> | undefined {
  const at = lastRun(subject);
  const unmuted = subject.causes.filter((cause) => !muted.includes(cause));
  if (unmuted.length === 0) {
    const kind = subject.causes.length > 0 ? "recovered" : subject.ending;
    return kind && { told: { causes: [], muted, at }, news: { kind } };
  }
  const added = subject.active.filter((cause) => unmuted.includes(cause) && !known.includes(cause));
  const causes = unmuted.filter((cause) => known.includes(cause) || added.includes(cause));
  return {
    told: { causes: causes.length > 0 ? causes : known, muted, at },
    news: added.length > 0 ? { kind: "changed", causes: added } : undefined,
  };
}
