/** When fallbacks that win count as drift. */
export interface DriftSettings {
  /**
   * How many observations of a field make a full window.
   * @default 200
   * @asType integer
   * @minimum 5
   */
  window?: number;
  /**
   * Alert when primary strategies win less than this share of a full window.
   * @default 0.85
   * @minimum 0
   * @maximum 1
   */
  min_primary_rate?: number;
}

/** The `issues` section of sitespec.yml. */
export interface IssueSettings {
  /** Labels for new drift issues. */
  labels?: string[];
}
