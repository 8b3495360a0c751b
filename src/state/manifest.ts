// The site file. It says which other files there must be, so that a lost one is never taken for a new site.
import type { Publication, SiteState } from "../model/store.ts";
import type { LogIndex } from "./history/log-index.ts";

/** What it says of the published records and their past. */
export interface SiteContents {
  /** Kept here, so that a run which changes no record leaves the records file alone. */
  publication?: Publication;
  /** The digest of the records file. */
  records?: string;
  /** Where that file is behind the log: the step that it was written at, and what was published then. */
  lag?: { step: number; publication: Publication };
  history: LogIndex;
}

/** The same in format 1. A site keeps this shape until a commit migrates it. */
export interface FormatOneContents {
  published: boolean;
  /** How many lines each file of the change log has. */
  log: number[];
  /** How many lines the log had when the latest run began. */
  lastRunFrom: number;
}

export type Manifest = SiteState & (SiteContents | FormatOneContents);

export const NO_HISTORY: LogIndex = { files: [], lastRunFrom: 0 };

export function isPublished(manifest: Manifest): boolean {
  return "history" in manifest ? manifest.publication !== undefined : manifest.published;
}

export function contentsOf({ runs: _runs, drift: _drift, ...contents }: Manifest): SiteContents | FormatOneContents {
  return contents;
}
