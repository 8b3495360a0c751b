import { remember } from "../../model/collections.ts";
import type { Alert } from "../../model/drift.ts";
import type { FetchedPage, Fetcher } from "../../model/fetch.ts";
import type { Visit } from "../../model/run.ts";
import type { Stamp } from "../../model/store.ts";
import { redactPage } from "../../page/redact.ts";
import type { TradeState } from "../../release/evidence.ts";
import { makeRoom, pagesInEachState, tradeState, troubleShown } from "../../release/evidence.ts";
import { readPage } from "../../runner/read-page.ts";
import type { Spec } from "../../spec/spec.ts";
import { EVIDENCE_LIMITS, type EvidencePage, keepEvidence } from "../../state/evidence.ts";
import type { SiteWriter } from "../../state/site-writer.ts";
import type { RunContext } from "./context.ts";

type Offered = EvidencePage & { state: TradeState };

/** Keeps a few pages of a run for each kind of trouble: where it can, a usual one, one on sale and one sold out. */
export class EvidenceKeeper {
  readonly #writer: SiteWriter;
  readonly #spec: Spec;
  readonly #stamp: Stamp;
  readonly #allowed: boolean;
  readonly #fetcher: Fetcher;
  readonly #chosen = new Map<string, Offered[]>();
  #known?: Map<string, TradeState>;
  #hasSeenProducts = false;

  constructor(writer: SiteWriter, spec: Spec, stamp: Stamp, fetcher: Fetcher) {
    this.#writer = writer;
    this.#spec = spec;
    this.#stamp = stamp;
    this.#fetcher = fetcher;
    this.#allowed = spec.source?.keep_evidence ?? !fetcher.usesSecrets;
  }

  offer(visit: Pick<Visit, "url" | "kind" | "outcome" | "records">, { url, contentType, bytes }: FetchedPage): void {
    const listing = visit.kind === "links";
    this.#hasSeenProducts ||= !listing;
    const fits = bytes.length > 0 && bytes.length <= EVIDENCE_LIMITS.pageBytes;
    const trouble = this.#allowed && fits && troubleShown(this.#spec, visit);
    if (!trouble) return;
    const [record] = visit.records;
    const state = record?.valid
      ? tradeState(record.data, record.provenance.price?.former)
      : (this.#knownPages().get(visit.url) ?? "usual");
    const chosen = remember(this.#chosen, `${trouble.reason} ${listing}`, (): Offered[] => []);
    if (!makeRoom(chosen, state, EVIDENCE_LIMITS.pagesPerReason)) return;
    chosen.push({ ...this.#stamp, ...trouble, url, contentType, listing, bytes, state });
    // Most shops lack some optional value on most days, so such pages are stored only if the run raises an alert.
    if (trouble.reason !== "missing") this.#keep(chosen);
  }

  /** Where no listing gave a link, a few of the products that are known show whether their pages have changed too. */
  async visitKnownProducts({ signal, mustStop }: Pick<RunContext, "signal" | "mustStop">): Promise<void> {
    if (this.#hasSeenProducts || !this.#chosen.has("selector_drift true")) return;
    for (const url of pagesInEachState(this.#knownPages(), EVIDENCE_LIMITS.pagesPerReason)) {
      if (mustStop()) return;
      const reply = await this.#fetcher.fetch(url, { signal }).catch((error) => {
        if (!signal.aborted) throw error;
      });
      if (!reply?.ok) continue;
      const { outcome, records } = await readPage(this.#spec, reply.page);
      this.offer({ url, kind: "followed", outcome, records }, reply.page);
    }
  }

  /** Also drops the evidence that has grown too old. */
  finish(alerts: Alert[]): void {
    const emptied = alerts.filter(({ kind }) => kind === "null_rate").map(({ field }) => field);
    const undecided = this.#chosen.get("missing false") ?? [];
    this.#keep(undecided.filter(({ fields }) => fields.some((field) => emptied.includes(field))));
  }

  /** The state of each product's page when it was last read. */
  #knownPages(): Map<string, TradeState> {
    if (this.#known) return this.#known;
    this.#known = new Map();
    for (const { url, requested = url, status, data } of this.#writer.site.records())
      if (status !== "gone") this.#known.set(requested, tradeState(data));
    return this.#known;
  }

  #keep(pages: Offered[]): void {
    const redacted = pages.map(({ state: _state, ...page }) => ({ ...page, bytes: redactPage(page.bytes).bytes }));
    keepEvidence(this.#writer, redacted, this.#stamp.at);
  }
}
