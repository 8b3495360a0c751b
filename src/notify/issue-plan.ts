// The channel of GitHub issues, on which people answer by closing and reopening.
import type { FiledIssue, IssueNews, IssuePlan, IssueTold } from "../model/issue.ts";
import type { Told } from "../model/notify.ts";
import { onset, sequel } from "./news.ts";
import { lastRun, type Subject } from "./subject.ts";

/** A person who closes an issue has usually merged a fix, which the run under way does not have yet. */
const RUNS_BEFORE_REOPENING = 2;
const UNCHANGED: IssuePlan = { action: "unchanged" };

/**
 * Decides what happens to a subject's issue. `state` is undefined only where a whole look-up found none, and `known`
 * where nothing says what people were told.
 */
export function planIssue(subject: Subject, state: FiledIssue["state"] | undefined, known?: IssueTold): IssuePlan {
  if (!state) {
    const { told } = onset(subject) ?? {};
    return told ? { action: "opened", told: { ...told, comments: 0 } } : UNCHANGED;
  }
  // With no record of what people were told, assume that they know today's causes, so that nothing is repeated.
  const told = known ?? { causes: subject.causes, muted: [], at: lastRun(subject), comments: 0 };
  // State that is older than the issue, as in a job that is run again, has nothing to add.
  if (lastRun(subject) < told.at && subject.ending !== "removed") return UNCHANGED;
  // sitespec leaves no causes in an issue that it closes. So an open one without any was reopened by a person.
  if (state === "open") return planOpen(subject, told, known?.causes.length === 0);
  return planClosed(subject, told, state === "dismissed");
}

function planOpen(subject: Subject, told: IssueTold, isReopenedByPerson: boolean): IssuePlan {
  // Reopening ends every mute.
  const next = sequel(subject, isReopenedByPerson ? { ...told, muted: [] } : told);
  if (!next) return UNCHANGED;
  if (!next.news || "causes" in next.news) return step("updated", told, next.told, next.news);
  const sawItEnd = subject.startedAt <= told.at;
  return sawItEnd && !isReopenedByPerson ? step("closed", told, next.told, next.news) : UNCHANGED;
}

function planClosed(subject: Subject, told: IssueTold, isDismissed: boolean): IssuePlan {
  const muted = isDismissed ? [...new Set([...told.muted, ...told.causes])] : told.muted;
  const unmuted = subject.causes.filter((cause) => !muted.includes(cause));
  if (unmuted.length === 0) return subject.causes.length > 0 ? { action: "muted", muted } : UNCHANGED;

  const causes = subject.active.filter((cause) => unmuted.includes(cause));
  const persists = causes.every((cause) => told.causes.includes(cause));
  const runsSince = subject.runs.filter((at) => at > told.at).length;
  if (causes.length === 0 || (persists && runsSince < RUNS_BEFORE_REOPENING)) return UNCHANGED;
  const kind = isDismissed ? "unmuted" : persists ? "persists" : "relapsed";
  return step("reopened", told, { causes: unmuted, muted, at: lastRun(subject) }, { kind, causes });
}

function step(action: "reopened" | "updated" | "closed", before: IssueTold, told: Told, news?: IssueNews): IssuePlan {
  return { action, news, told: { ...told, comments: before.comments + (news ? 1 : 0) } };
}
