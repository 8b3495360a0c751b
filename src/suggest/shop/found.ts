import type { Diagnostic } from "../../model/diagnostic.ts";
import type { DraftReport, UnusedPage } from "../../model/draft.ts";
import type { SpecFile } from "../../spec/format.ts";
import type { SourceRules } from "../../spec/source-format.ts";
import type { ExamplePage } from "../example.ts";

/** What a draft is made from. */
export interface FoundPages {
  /** Fetched, and so to be archived. */
  pages: ExamplePage[];
  failed: UnusedPage[];
  /** Replaces the URLs of `pages` as the spec's source. */
  source?: SourceRules;
  /** Whether each page holds many records, where that is settled. */
  listing?: boolean;
  /** A feed's rules, which need no search. */
  rules?: SpecFile;
  /** All the pages that the menus lead to. `pages` has a few of those with a grid. */
  listings?: { grids: ExamplePage[]; others: ExamplePage[] };
  catalogue?: DraftReport["catalogue"];
  diagnostics?: Diagnostic[];
}

/** The pages and source of a whole catalogue, or why they cannot be had in this way. */
export type CatalogueSearch = (FoundPages & { summary: string }) | { reason: string };
