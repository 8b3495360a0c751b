import { type Diagnostic, toDiagnostics } from "../../model/diagnostic.ts";
import type { OpenState } from "../../state/open-state.ts";
import type { RunContext } from "./context.ts";

const EVERY_MS = 5 * 60_000;
/** So many finished sites bring a save forward, so that the last one fits into a cancelled job's ten seconds. */
const SITES_A_SAVE = 10;
/** GitHub advises at most 6 pushes a minute. */
const SOONEST_MS = 20_000;

/** Saves a run while it is under way, and tells of a problem with that as soon as there is one. */
export class Progress {
  readonly #state: OpenState;
  readonly #emit: RunContext["emit"];
  readonly #warnings: Diagnostic[] = [];
  #savedAt = Date.now();
  #unsavedSites = 0;
  #isSaving = false;

  constructor(state: OpenState, emit: RunContext["emit"]) {
    this.#state = state;
    this.#emit = emit;
  }

  siteFinished(): void {
    this.#unsavedSites++;
  }

  async saveIfDue(): Promise<void> {
    const waited = Math.abs(Date.now() - this.#savedAt);
    if (this.#isSaving || waited < (this.#unsavedSites >= SITES_A_SAVE ? SOONEST_MS : EVERY_MS)) return;
    [this.#isSaving, this.#unsavedSites] = [true, 0];
    // A push that fails now is no reason to stop: the last one takes its changes along, or fails the run.
    const failures = await this.#state
      .save("Save the monitor's progress", { underWay: true })
      .then(() => [], toDiagnostics);
    [this.#isSaving, this.#savedAt] = [false, Date.now()];
    const warnings = this.#state.takeWarnings();
    this.#warnings.push(...warnings);
    for (const { code, message, help } of [...failures, ...warnings])
      this.#emit({ event: "save_problem", code, message, help });
  }

  /** Of all saves so far, each once. */
  warnings(): Diagnostic[] {
    const all = [...this.#warnings, ...this.#state.takeWarnings()];
    return [...new Map(all.map((warning) => [warning.message, warning])).values()];
  }
}
