import type { Diagnostic } from "./diagnostic.ts";
import type { FieldType, RecordData, StrategyType } from "./record.ts";
import type { Visit } from "./run.ts";

/** A strategy as a spec spells it. */
export interface SuggestedStrategy {
  type: StrategyType;
  selector?: string;
  attribute?: string;
  path?: string;
  pattern?: string;
}

export interface DraftedField {
  name: string;
  type: FieldType;
  /** How many records the pages hold, and for how many of them this field's value was known. */
  records: number;
  known: number;
  /** `reads` counts all records; `right` and `wrong`, those with a known value. */
  strategies: { strategy: SuggestedStrategy; primary: boolean; reads: number; right: number; wrong: number }[];
}

export interface UnusedPage {
  page: string;
  reason: string;
  /** Where it could not be fetched. */
  category?: Visit["outcome"];
}

/** The ways to a whole catalogue, from the fewest requests to the most. */
export type CatalogueSource = "feed" | "sitemap" | "listings";

export interface DraftReport {
  name: string;
  /** The spec that was written. */
  file: string;
  pages: number;
  /** The fixtures that were added for the URLs given. */
  archived: string[];
  locale?: string;
  /** How the products were found from a home page, and why the ways before that one were of no use. */
  catalogue?: { source: CatalogueSource; summary: string; passedOver: { source: CatalogueSource; reason: string }[] };
  fields: DraftedField[];
  /** The first record that the draft reads on each of the first few pages. */
  samples: { page: string; data: RecordData }[];
  /** Fields that no strategy reads. They are not in the spec. */
  missing: string[];
  /** Pages that could not be fetched, or that are walls. */
  unused: UnusedPage[];
  /** Pages on which the draft gives something other than their expected file states, or no valid record. */
  failing: UnusedPage[];
  /** What lint says of the draft, and what else to look at. */
  diagnostics: Diagnostic[];
}

/** One host of the watch list that had no spec. */
export interface DraftedSite {
  site: string;
  name: string;
  rows: number;
  /** Absent where nothing was written. `problems` then says why. */
  draft?: DraftReport;
  problems: Diagnostic[];
}

export interface FleetDraftReport {
  /** `isNew`: sitespec.yml did not name it before. */
  watchList: { file: string; rows: number; isNew: boolean };
  sites: DraftedSite[];
  /** Rows that are of no use. */
  diagnostics: Diagnostic[];
}

/** The spec lacks a field, fails on one of its pages, or has drawn a remark. */
export function needsReview({ missing, failing, diagnostics }: DraftReport): boolean {
  return missing.length + failing.length > 0 || diagnostics.some(({ severity }) => severity !== "notice");
}
