import { groupBy, isOneOf } from "../model/collections.ts";
import type { RecordData } from "../model/record.ts";
import type { Visit } from "../model/run.ts";
import type { Evidence, SiteState } from "../model/store.ts";
import type { Field, Spec } from "../spec/spec.ts";
import { isFallback } from "./field-tally.ts";

/** The worst trouble that a page shows, if any. */
export function troubleShown(
  spec: Spec,
  { outcome, records }: Pick<Visit, "outcome" | "records">,
): Pick<Evidence, "reason" | "fields"> | undefined {
  if (outcome === "selector_drift" || outcome === "denied") return { reason: outcome, fields: [] };
  const where = (test: (record: (typeof records)[number], name: string, field: Field) => boolean): string[] =>
    Object.entries(spec.fields)
      .filter(([name, field]) => records.some((record) => test(record, name, field)))
      .map(([name]) => name);
  const rejected = where(
    ({ errors, provenance }, name) =>
      errors.some(({ field }) => field === name) || provenance[name]?.verified === "disputed",
  );
  if (rejected.length > 0 || records.some(({ valid }) => !valid)) return { reason: "rejected", fields: rejected };
  const fallbacks = where(
    ({ provenance }, name, field) => provenance[name] !== undefined && isFallback(field, provenance[name]),
  );
  if (fallbacks.length > 0) return { reason: "fallback", fields: fallbacks };
  const missing = where(({ data }, name) => data[name] === null);
  return missing.length > 0 ? { reason: "missing", fields: missing } : undefined;
}

export type TradeState = "sale" | "sold out" | "usual";

/** A repair needs a page in each of these states, since each has markup of its own. */
export function tradeState({ list_price, availability }: RecordData, former?: string): TradeState {
  return list_price || former ? "sale" : availability === "out_of_stock" ? "sold out" : "usual";
}

/**
 * The kept pages that still show a problem. Each run keeps pages for every problem that it meets, so those from before
 * the latest run that reached the site are out of date, unless they show a layout that only some visits get.
 */
export function currentEvidence(evidence: Evidence[], state: SiteState | undefined): Evidence[] {
  const pages = evidence.filter(({ reason }) => reason !== "denied");
  const since =
    state?.runs.findLast(
      ({ at, counts, stored }) => !stored && (counts.validPages > 0 || pages.some((page) => page.at >= at)),
    )?.at ?? "";
  const isStillAlerted = ({ reason, fields, at }: Evidence): boolean =>
    isOneOf(reason, "fallback", "missing") &&
    (state?.drift?.alerts ?? []).some((alert) => fields.includes(alert.field ?? "") && alert.since <= at);
  return pages.filter((page) => page.at >= since || isStillAlerted(page));
}

/** Whether a page in this state is to join `chosen`. Where that is full, it replaces a page whose state is there twice. */
export function makeRoom(chosen: { state: TradeState }[], state: TradeState, limit: number): boolean {
  if (chosen.length < limit) return true;
  const states = chosen.map((one) => one.state);
  const spare = states.findLastIndex((one, index) => states.indexOf(one) < index);
  if (spare < 0 || states.includes(state)) return false;
  chosen.splice(spare, 1);
  return true;
}

/** So many of the URLs, starting with one for each state. */
export function pagesInEachState(pages: Map<string, TradeState>, count: number): string[] {
  const byState = [...groupBy(pages, ([, state]) => state).values()];
  return [...new Set([...byState.map(([first]) => first), ...byState.flat()].map(([url]) => url))].slice(0, count);
}
