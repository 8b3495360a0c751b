import type { Replayed } from "../../diff/replayed.ts";
import type { Diagnostic } from "../../model/diagnostic.ts";
import type { DiagnosticCode } from "../../model/diagnostic-code.ts";
import type { Fixture } from "../../model/fixture.ts";
import { quote } from "../../model/text.ts";
import { readExpectation } from "../../repo/fixtures.ts";
import type { FileTree } from "../../repo/tree.ts";
import { runTasks } from "../../runner/pool.ts";
import { type Finding, place } from "../../spec/finding.ts";
import { type ReplayTask, replayRunner } from "./task.ts";

export interface ReplayJob extends ReplayTask {
  /** Gets the result as soon as there is one, so that no more is kept than the caller needs. */
  done(replayed: Replayed): void;
}

// One wrong rule fails every record of a listing alike.
const MAX_FINDINGS_PER_PAGE = 20;

export function replay(root: string, jobs: ReplayJob[]): Promise<void> {
  return runTasks({
    workerUrl: new URL("./replay-worker.js", import.meta.url),
    runner: replayRunner,
    shared: root,
    tasks: jobs.map(({ done: _done, ...task }) => task),
    onDone(index, outcome) {
      const job = jobs[index] as ReplayJob;
      job.done(
        "result" in outcome
          ? withLimitErrors(job.fixture, outcome.result)
          : failed(job.fixture, "replay-crashed", outcome.crash),
      );
    },
  });
}

/** A page that the last spec could not finish proves nothing, unless its expected file says so. */
function withLimitErrors(fixture: Fixture, replayed: Replayed): Replayed {
  const result = replayed.results.at(-1);
  const isStatedLimit = result?.outcome === "over_limit" && replayed.expected.outcome === "over_limit";
  if ((result?.outcome !== "over_limit" && result?.outcome !== "plugin_error") || isStatedLimit) return replayed;
  return {
    ...replayed,
    diagnostics: failed(fixture, result.outcome === "over_limit" ? "over-limit" : "plugin-error", result.reason ?? "")
      .diagnostics,
  };
}

function failed(fixture: Fixture, code: DiagnosticCode, cause: string): Replayed {
  const message = `${quote(fixture.name)} could not be replayed: ${cause}`;
  return {
    expected: {},
    results: [],
    diagnostics: [
      {
        code,
        severity: "error",
        message,
        help: "mend the cause, or mark the page `retired: true`",
        file: fixture.path,
      },
    ],
  };
}

/** Findings at their lines in a fixture's expected file, which is parsed again only when there are any. */
export function placeInExpected(tree: FileTree, fixture: Fixture, findings: Finding[]): Diagnostic[] {
  const file = findings.length > 0 ? readExpectation(tree, fixture).file : undefined;
  const shown = findings.slice(0, MAX_FINDINGS_PER_PAGE).map((finding, index) => {
    const more = index + 1 === MAX_FINDINGS_PER_PAGE ? findings.length - MAX_FINDINGS_PER_PAGE : 0;
    return more > 0 ? { ...finding, message: `${finding.message} (and ${more} more on this page)` } : finding;
  });
  return place(shown, (at, part) => file?.locate(at, part) ?? { file: fixture.path });
}
