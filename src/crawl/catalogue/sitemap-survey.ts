import type { Failure } from "../../model/run.ts";
import type { ListedSitemap } from "./sitemap-rule.ts";

export interface SitemapSurvey {
  /** An index comes before those that it names. */
  sitemaps: ListedSitemap[];
  failed: Failure[];
}
