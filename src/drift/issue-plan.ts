import type { FiledIssue, IssueMarker, IssueNews, IssuePlan } from "../model/issue.ts";
import { lastRun, type Subject } from "./issue-subject.ts";

type Told = Omit<IssueMarker, "title">;

/** A person who closes an issue has usually merged a fix, which the run under way does not have yet. */
const RUNS_BEFORE_REOPENING = 2;
const UNCHANGED: IssuePlan = { action: "unchanged" };

/** Decides what happens to a subject's issue. `issue` is undefined only where a whole look-up found none. */
export function planIssue(subject: Subject, issue: FiledIssue | undefined): IssuePlan {
  const blank: Told = { key: subject.key, causes: [], muted: [], at: lastRun(subject), comments: 0 };
  if (!issue)
    return subject.active.length > 0 ? { action: "opened", marker: { ...blank, causes: subject.causes } } : UNCHANGED;
  // Without its marker, nothing says what people were told; they are not told again.
  const told = issue.marker ?? { ...blank, causes: subject.causes };
  // State that is older than the issue, as in a job that is run again, has nothing to add.
  if (lastRun(subject) < told.at && subject.ending !== "removed") return UNCHANGED;
  return issue.state === "open" ? planOpen(subject, told, issue) : planClosed(subject, told, issue);
}

function planOpen(subject: Subject, told: Told, issue: FiledIssue): IssuePlan {
  // We close with no causes in the marker, so a person has reopened this one: that ends every mute.
  const reopenedByPerson = issue.marker !== undefined && told.causes.length === 0;
  const muted = reopenedByPerson ? [] : told.muted;
  const unmuted = subject.causes.filter((cause) => !muted.includes(cause));
  if (unmuted.length === 0) {
    const sawItEnd = subject.startedAt <= told.at;
    const ending = subject.causes.length > 0 ? "recovered" : subject.ending;
    if (reopenedByPerson || !sawItEnd || !ending) return UNCHANGED;
    return step("closed", subject, { ...told, causes: [] }, { kind: ending });
  }
  const news = subject.active.filter((cause) => unmuted.includes(cause) && !told.causes.includes(cause));
  const causes = unmuted.filter((cause) => told.causes.includes(cause) || news.includes(cause));
  const next = { ...told, muted, causes: causes.length > 0 ? causes : told.causes };
  return step("updated", subject, next, news.length > 0 ? { kind: "changed", causes: news } : undefined);
}

function planClosed(subject: Subject, told: Told, issue: FiledIssue): IssuePlan {
  const muted = issue.state === "dismissed" ? [...new Set([...told.muted, ...told.causes])] : told.muted;
  const unmuted = subject.causes.filter((cause) => !muted.includes(cause));
  if (unmuted.length === 0) return subject.causes.length > 0 ? { action: "muted", muted } : UNCHANGED;

  const causes = subject.active.filter((cause) => unmuted.includes(cause));
  const persists = causes.every((cause) => told.causes.includes(cause));
  const runsSince = subject.runs.filter((at) => at > told.at).length;
  if (causes.length === 0 || (persists && runsSince < RUNS_BEFORE_REOPENING)) return UNCHANGED;
  const kind = issue.state === "dismissed" ? "unmuted" : persists ? "persists" : "relapsed";
  return step("reopened", subject, { ...told, muted, causes: unmuted }, { kind, causes });
}

function step(action: "reopened" | "updated" | "closed", subject: Subject, told: Told, news?: IssueNews): IssuePlan {
  const { key, causes, muted, comments } = told;
  return { action, news, marker: { key, causes, muted, at: lastRun(subject), comments: comments + (news ? 1 : 0) } };
}
