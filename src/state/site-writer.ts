import type { KnownPages, Quarantined, SiteState, StagedRun, UnseenUrl } from "../model/store.ts";
import { truncate } from "../model/text.ts";
import type { Transition } from "../release/changes.ts";
import { PendingCommit } from "./draft.ts";
import { appendStep, type HistorySettings, type NewStep } from "./history/append.ts";
import { migrate } from "./history/migrate.ts";
import { lock } from "./lock.ts";
import { contentsOf, type SiteContents } from "./manifest.ts";
import { unlessCorrupt } from "./sealed.ts";
import type { SiteReader } from "./site-reader.ts";

/** What changes at once. Parts that are left out stay as they are. */
export interface Update {
  state: SiteState;
  publish?: Transition;
  /** `publish` goes back to the step with this number, and takes back those since. */
  restoredTo?: number;
  /** Null forgets it. */
  blockedRun?: StagedRun | null;
  quarantine?: Quarantined[];
  unseen?: UnseenUrl[];
  /** Null forgets them. */
  knownPages?: KnownPages | null;
  /** This update is a run's: earlier changes are no longer the last run's. */
  isRun?: boolean;
  dropCheckpoint?: boolean;
}

export interface WriterSettings extends HistorySettings {
  /** The clock that dates the history's steps. */
  now?(): Date;
  runId?: string;
}

/** Holds the site's lock until `release`. */
export class SiteWriter {
  readonly site: SiteReader;
  readonly release: () => void;
  readonly #settings: WriterSettings;

  constructor(site: SiteReader, settings: WriterSettings = {}) {
    this.site = site;
    this.release = lock(site.folder.scratch, site.name);
    this.#settings = settings;
  }

  commit(update: Update): void {
    const { state, publish, blockedRun, quarantine, unseen, knownPages, dropCheckpoint } = update;
    const { site } = this;
    const draft = new PendingCommit(site);
    const step = this.#stepOf(update, site.manifest());
    const withStep = (): SiteContents =>
      step ? appendStep(draft, migrate(site), step, this.#settings) : migrate(site);
    // Damage stops a publication. It must not also stop the run from recording that, and so raising its alert.
    const contents = publish ? withStep() : (unlessCorrupt(withStep) ?? contentsOf(site.manifest()));
    if (blockedRun !== undefined)
      draft.sealed("blocked", blockedRun && { ...blockedRun, records: undefined }, blockedRun?.records);
    if (quarantine) draft.sealed("quarantine", quarantine.length > 0 ? {} : null, quarantine);
    if (unseen) draft.sealed("unseen", unseen.length > 0 ? {} : null, unseen);
    if (knownPages !== undefined)
      draft.sealed("pages", knownPages && { ...knownPages, pages: undefined }, knownPages?.pages);
    if (dropCheckpoint) draft.sealed("checkpoint", null);
    draft.commit(contents, state);
  }

  /** Undefined where the update is no part of the history, as when `confirm` only closes an alert. */
  #stepOf({ state, publish, restoredTo, isRun, blockedRun }: Update, before: SiteState): NewStep | undefined {
    const { now = () => new Date() } = this.#settings;
    const last = state.runs.at(-1);
    const isFinished = state.runs.length > before.runs.length;
    const runId = this.#settings.runId ?? publish?.snapshot.publication.runId ?? (isFinished ? last?.runId : undefined);
    const step = { at: now().toISOString(), publish };
    if (restoredTo !== undefined) return { ...step, cause: "restore", restoredTo };
    if (!isRun) return publish && { ...step, cause: "confirm", runId: blockedRun === null ? last?.runId : undefined };
    if (publish || !isFinished) return { ...step, cause: publish ? "published" : "paused", runId };
    return { ...step, cause: "blocked", runId, reason: truncate(last?.blocks[0]?.message ?? "", 200) };
  }
}
