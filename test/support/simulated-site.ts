// One site's runs through the real verdict, drift rules and export, with its state in memory. Runs are daily.
import { confirmDrift } from "../../src/drift/confirm.ts";
import { whyStale } from "../../src/drift/health.ts";
import { judgeDrift } from "../../src/drift/judge.ts";
import { causeKey, type DriftState } from "../../src/model/drift.ts";
import { confirmValues } from "../../src/release/confirm.ts";
import { exportedRecord, exportedUnseen } from "../../src/release/exported.ts";
import { type RunVerdict, reachVerdict } from "../../src/release/verdict.ts";

export const dayOf = (run: number) => new Date(Date.UTC(2026, 0, 1 + run, 6)).toISOString();

export const times = (count: number, page) =>
  Array.from({ length: count }, (_, index) => (typeof page === "function" ? page(index) : page));

export class SimulatedSite {
  spec;
  state: DriftState | undefined;
  snapshot;
  verdict: RunVerdict;
  runs = 0;
  #blocks = [];

  constructor(spec?) {
    this.spec = spec;
  }

  get alerts() {
    return this.state.alerts.map(causeKey);
  }

  /** The rules that block the latest run. */
  get blocks() {
    return this.#blocks.map(({ rule }) => rule);
  }

  visit(visits) {
    const { version, parentVersion } = this.spec;
    const stamp = { runId: `run-${this.runs}`, at: dayOf(this.runs++), version, parentVersion };
    this.verdict = reachVerdict(this.spec, stamp, visits, { previous: this.snapshot });
    this.snapshot = this.verdict.publish?.snapshot ?? this.snapshot;
    this.#blocks = this.verdict.blocks;
    this.state = judgeDrift(this.spec, this.verdict.judged, this.state);
    return this;
  }

  /** With no ids, `--all`. */
  confirm(...ids: string[]) {
    const all = ids.length === 0;
    const run = all && this.blocks.length > 0 ? this.verdict.blockedRun : null;
    const blocked = run ? { run, blocks: this.#blocks } : undefined;
    const result = confirmValues({ published: this.snapshot, blocked }, ids, all, dayOf(this.runs - 1));
    this.snapshot = result.publish?.snapshot ?? this.snapshot;
    if (blocked) this.#blocks = [];
    const waiting = [...result.stillHeld, ...result.stillOmitted];
    this.state = confirmDrift(this.state, { published: Boolean(blocked), waiting, ids });
    return result;
  }

  export(now = dayOf(this.runs - 1)) {
    const { publication, records = [] } = this.snapshot ?? {};
    const runs = [{ decision: this.blocks.length > 0 ? "blocked" : "published", blocks: this.#blocks }];
    const stale = whyStale({ runs, drift: this.state, publishedAt: publication?.at, settings: this.spec.drift, now });
    return [
      ...Array.from(records.values(), (record) => exportedRecord("shop", record, publication, () => stale)),
      ...this.verdict.unseen.map((unseen) => exportedUnseen("shop", unseen)),
    ];
  }
}

/** `page` has the records, or else is the failure. */
export function visitOf(url: string, kind: string, page) {
  const visit = { url, kind, retries: 0, records: [] };
  if (page.records) return { ...visit, outcome: "ok", page: { url, fingerprint: "0" }, ...page };
  return { ...visit, outcome: page.category, failure: { url, message: page.category, ...page } };
}
