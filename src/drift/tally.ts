import { remember } from "../model/collections.ts";
import { type Cause, causeKey, type Sample, type ValueShift } from "../model/drift.ts";
import type { PageResult } from "../model/page.ts";
import type { ExtractedRecord, RecordData, Rejection } from "../model/record.ts";
import type { Failure } from "../model/run.ts";
import type { Spec } from "../spec/spec.ts";
import { FieldTally } from "./field-tally.ts";
import { Moves } from "./moves.ts";
import { Sightings } from "./sightings.ts";

/** The last published values of the record with this id. */
export type PublishedLookup = (id: string) => RecordData | undefined;

const ACCESS_FAILURES: Partial<Record<Failure["category"], "denied" | "unreachable">> = {
  denied: "denied",
  rate_limited: "denied",
  robots_disallowed: "denied",
  timeout: "unreachable",
  connection: "unreachable",
  server_error: "unreachable",
  address_refused: "unreachable",
  proxy_error: "unreachable",
  render_error: "unreachable",
};
/** These say nothing of the site; the gate's own message names them. */
const OUR_OWN_FAILURES = ["not_configured", "not_stored"];
const REFUSALS = [401, 403, 429];

/** What one run saw of one site. It keeps counts and a few examples, never the records. */
export class RunTally {
  pages = 0;
  records = 0;
  rejected = 0;
  readonly fields = new Map<string, FieldTally>();
  readonly #moves = new Map<string, Moves>();
  readonly #causes = new Map<string, { cause: Cause; seen: Sightings }>();
  readonly #published: PublishedLookup;
  readonly #availabilityField: string | undefined;
  readonly #currencyField: string | undefined;

  constructor(spec: Spec, published: PublishedLookup) {
    this.#published = published;
    const fields = Object.entries(spec.fields);
    for (const [name, rules] of fields) {
      this.fields.set(name, new FieldTally(spec, name, rules));
      this.#moves.set(name, new Moves(name, rules.type));
    }
    this.#availabilityField = fields.find(([, { type }]) => type === "availability")?.[0];
    this.#currencyField = fields.find(([, { type }]) => type === "currency")?.[0];
  }

  addPage(page: Pick<PageResult, "outcome" | "reason" | "marker" | "records"> & { url: string }): void {
    this.pages++;
    const { url, outcome, marker } = page;
    const sample = (): Sample => ({ url, note: page.reason });
    if (outcome === "denied") this.#see({ kind: "denied" }, sample);
    else if (outcome !== "ok" && outcome !== "empty") this.#see({ kind: "invalid_pages" }, sample);
    if (outcome === "selector_drift" && marker !== undefined)
      this.#see({ kind: "marker_missing", subject: marker }, sample);
    for (const record of page.records) this.#addRecord(record, url);
  }

  addFailure({ category, url, message, status = 0, marker }: Failure): void {
    if (OUR_OWN_FAILURES.includes(category)) return;
    this.pages++;
    // Pages that were not asked for share the cause that made the fetcher leave their host alone.
    const wasRefused = this.seen({ kind: "denied" }).count > 0 || REFUSALS.includes(status) || marker !== undefined;
    const backedOffFor = wasRefused ? "denied" : "unreachable";
    const kind = category === "host_backed_off" ? backedOffFor : (ACCESS_FAILURES[category] ?? "invalid_pages");
    this.#see({ kind }, () => ({ url, note: message }));
  }

  /** Besides `addPage`, for a page that read well but is not the product asked for. */
  addRedirect({ url, message }: Failure): void {
    this.#see({ kind: "invalid_pages" }, () => ({ url, note: message }));
  }

  /** Ask before the gate decides: any shift blocks publishing. */
  shifts(): ValueShift[] {
    return [...this.#moves.values()].flatMap((moves) => moves.shift() ?? []);
  }

  seen(cause: Cause): Sightings {
    return this.#causes.get(causeKey(cause))?.seen ?? new Sightings();
  }

  causes(kind: Cause["kind"]): Cause[] {
    return [...this.#causes.values()].map(({ cause }) => cause).filter((cause) => cause.kind === kind);
  }

  /** Pages that tell nothing of the spec, because the site did not serve them. */
  get unserved(): number {
    return this.seen({ kind: "denied" }).count + this.seen({ kind: "unreachable" }).count;
  }

  #see(cause: Cause, sample: () => Sample): void {
    remember(this.#causes, causeKey(cause), () => ({ cause, seen: new Sightings() })).seen.add(sample);
  }

  #addRecord(record: ExtractedRecord, url: string): void {
    this.records++;
    if (!record.valid) this.rejected++;
    const { id, data } = record;
    const before = id === null ? undefined : this.#published(id);
    const sampleOf = (field: string | undefined, note?: string): Sample => ({
      url,
      id: id ?? undefined,
      note,
      ...(field !== undefined && { lastGood: before?.[field], now: data[field] }),
    });
    const stock = this.#availabilityField && data[this.#availabilityField];
    const soldOut = stock === "out_of_stock" || stock === "discontinued";
    const [was, is] = [before, data].map((values) => values?.[this.#currencyField ?? ""]);
    // A redesign that rescales the prices may well lose the currency too.
    const sameCurrency = !was || !is || was === is;

    for (const [name, field] of this.fields) {
      const sample = (note?: string): Sample => sampleOf(name, note);
      field.add(record, soldOut, sample);
      if (before && record.valid && (sameCurrency || field.rules.type !== "money"))
        this.#moves.get(name)?.add(before[name] ?? null, data[name] ?? null, sample);
    }
    for (const error of record.errors) this.#see(causeOf(error), () => sampleOf(error.field, error.message));
  }
}

function causeOf({ category, field }: Rejection): Cause {
  const about = field === undefined ? {} : { field };
  return category === "cross_check_failed"
    ? { kind: "cross_check", ...about }
    : { kind: "rejections", ...about, subject: category };
}
