import type { CheckReport } from "./check.ts";
import type { SuggestedStrategy } from "./draft.ts";
import type { RecordData, Value } from "./record.ts";

/** What a repair rests on, strongest first. */
export type RepairEvidence = "expected" | "fallback" | "last_good" | "verified" | "likeness";

/** A record as it was last published. */
export interface LastGood {
  id: string;
  url?: string;
  data: RecordData;
}

export interface Repair {
  /** A field's name, or `records.each`, `page.require`, `source.next` or `source.follow`. */
  part: string;
  /** For a field: its new primary. */
  strategy?: SuggestedStrategy;
  /** For the other parts: the selector that joins the old one. */
  selector?: string;
  evidence: RepairEvidence;
  /** The pages that it repairs. */
  pages: string[];
  /** One sentence, with code in backticks. */
  summary: string;
}

export interface RepairCandidate {
  strategy: SuggestedStrategy;
  /** What it reads on a few pages, first those on which the candidates differ. */
  values: { page: string; value: Value }[];
}

/** A broken part that is left as it is. */
export interface Abstention {
  part: string;
  reason: string;
  candidates: RepairCandidate[];
}

export interface RepairReport {
  name: string;
  /** The spec's path. */
  file: string;
  from: string;
  /** The new version. It and `patch` are absent where nothing was repaired. */
  to?: string;
  /** A unified diff of the spec, for `git apply` in the folder that holds `schemas/`. */
  patch?: string;
  pages: number;
  repairs: Repair[];
  abstentions: Abstention[];
  /** The pages that fail even so. */
  unmended: { fixture: string; reason: string }[];
  /** The spec was changed on disk, and these fixtures were added. */
  written?: { fixtures: string[] };
}

export interface RepairProposal extends RepairReport {
  specText?: string;
  /** The evidence pages that the repaired spec reads, and their expected files. */
  fixtures: { path: string; content: Uint8Array | string }[];
}

export type FileContents = [path: string, content: Uint8Array | string][];

/** A repair that passes the pull-request check. */
export interface VerifiedRepair {
  proposal: RepairProposal;
  patch: string;
  /** The mended spec and the new fixtures, by path from the spec repository's root. */
  files: FileContents;
  check: CheckReport;
}
