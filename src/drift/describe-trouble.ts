import { mapValues } from "../model/collections.ts";
import type { Alert, Diagnosis, DriftState } from "../model/drift.ts";
import type { SiteTrouble, SpecPlace } from "../model/issue.ts";
import type { SiteStore } from "../model/store.ts";
import type { LoadedSpec } from "../spec/loaded-spec.ts";
import { alertsAt } from "./age.ts";
import { openBlocks } from "./health.ts";
import { parseSeries } from "./series.ts";
import { diagnose, isRootOf, located, placeOf } from "./trouble.ts";

/** What a site's issue would say at this time, from its spec and its stored state. */
export function describeTrouble(loaded: LoadedSpec, store: SiteStore, drift: DriftState, now: string): SiteTrouble {
  const spec = loaded.spec ?? loaded.own;
  const at = (place: Diagnosis["place"]): SpecPlace => {
    const { file = loaded.path, line } = located(loaded, place);
    return { file, line };
  };
  const open = alertsAt(drift, spec?.drift, now);
  const runs = open.length > 0 ? (store.state()?.runs ?? []) : [];
  const last = runs.at(-1);
  const site = { runs, drift, publishedAt: drift.publishedAt, settings: spec?.drift, now };
  const diagnosis = open.length > 0 ? diagnose(site, loaded.spec) : undefined;
  const leads = (alert: Alert): number => Number(isRootOf(diagnosis, alert));
  const alerts = open
    .map((alert) => ({ ...alert, ...at(placeOf(alert, loaded.spec)) }))
    .sort((a, b) => leads(b) - leads(a));
  return {
    name: loaded.name,
    version: loaded.spec?.version,
    owners: spec?.owners ?? [],
    runs: drift.runs,
    publishedAt: drift.publishedAt,
    diagnosis: diagnosis && { ...diagnosis, ...at(diagnosis.place) },
    alerts,
    wins: mapValues(drift.fields, ({ history }) => parseSeries(history)),
    lastRun: last && { runId: last.runId, blocks: openBlocks({ runs: [last] }) },
    evidence: alerts.length > 0 ? store.evidence().map(({ url, path }) => ({ url, path })) : [],
  };
}
