import type { Diagnostic } from "./diagnostic.ts";
import type { Alert, Diagnosis, DriftState, WinCount } from "./drift.ts";
import type { Block } from "./gate.ts";
import type { Told } from "./notify.ts";

/** A repaired spec for a site's issue to show. */
export interface IssueRepair {
  /** A unified diff that has been verified. */
  patch?: string;
  pullRequestUrl?: string;
}

export interface SpecPlace {
  file: string;
  line?: number;
}

/** Everything that a site's issue says. */
export interface SiteTrouble extends Pick<DriftState, "runs" | "publishedAt"> {
  name: string;
  /** Absent where the spec does not load. */
  version?: string;
  owners: string[];
  /** What `status` names first too. Absent where there are no alerts. */
  diagnosis?: Diagnosis & SpecPlace;
  /** That of the diagnosis comes first. */
  alerts: (Alert & SpecPlace)[];
  /** Each field's primary wins in the latest of `runs`. */
  wins: Record<string, WinCount[]>;
  /** The latest finished run. It has no blocks once it is published. */
  lastRun?: { runId: string; blocks: Block[] };
  /** The pages that were kept; `path` is within the state. */
  evidence: { url: string; path: string }[];
}

/** Where an issue's links and commands point. */
export interface IssueContext {
  /** Without it, files are named and not linked. */
  repositoryUrl?: string;
  /** The spec repository's folder within the git repository. */
  folder?: string;
  stateBranch?: string;
  /** The state is in a folder on the machine that runs the monitor. `flag` ends a command that is to reach it. */
  localState?: { flag: string };
  runUrl?: string;
}

export interface IssueText {
  title: string;
  body: string;
}

export interface IssueTold extends Told {
  /** How many times we have commented. It names the next comment, so that none is posted twice. */
  comments: number;
}

/** Hidden at the start of an issue's body, so that the issue is found, and carried on, after state is lost. */
export interface IssueMarker extends IssueTold {
  /** `site:<name>` or `incident:<cause>`. */
  key: string;
  /** The title that we gave. Any other is a person's, and stays. */
  title: string;
}

/** One of our issues, as GitHub has it. */
export interface FiledIssue extends IssueText {
  number: number;
  url: string;
  /** `dismissed`: closed as not planned, or as a duplicate. */
  state: "open" | "closed" | "dismissed";
  locked: boolean;
  /** Absent where a person has edited it out. */
  marker?: IssueMarker;
}

/** Why a comment is due. */
export type IssueNews =
  | { kind: "changed" | "relapsed" | "persists" | "unmuted"; causes: string[] }
  | { kind: "recovered" | "removed" | "dispersed" };

/** What to do about one site or incident. */
export type IssuePlan =
  | { action: "unchanged" }
  | { action: "muted"; muted: string[] }
  | { action: "opened" | "reopened" | "updated" | "closed"; told: IssueTold; news?: IssueNews };

/** The issues' part of the state, by marker key. */
export type IssueNotes = Record<string, IssueNote>;

export interface IssueNote {
  number: number;
  url: string;
  /** It is open, or a person has closed it while its trouble lasts. */
  open: boolean;
  muted?: string[];
  told?: IssueTold;
  /** The key that its marker may still have, from before its spec was renamed. */
  formerKey?: string;
}

export interface IssueOutcome {
  /** The spec's name; for an incident, its cause. */
  name: string;
  /** `deferred`: over the cap on new issues. `incident`: the site is part of one. `failed`: the next run tries again. */
  action: IssuePlan["action"] | "deferred" | "incident" | "failed";
  number?: number;
  url?: string;
  /** The open pull request with the site's repair, where one was asked for. */
  pullRequestUrl?: string;
}

export interface IssueReport {
  /** The sites that have alerts or an open issue. */
  sites: IssueOutcome[];
  incidents: IssueOutcome[];
  diagnostics: Diagnostic[];
}
