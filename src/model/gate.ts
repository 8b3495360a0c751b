/** When a run may be published. Each is a share, from 0 to 1. */
export interface GateSettings {
  /**
   * Block when more than this share of the records is rejected.
   * @default 0.3
   * @minimum 0
   * @maximum 1
   */
  max_rejected_rate?: number;
}

/** The `retention` section of sitespec.yml. */
export interface RetentionSettings {
  /**
   * Drop a record after it has been missing for this many days. By default it is kept, marked, for ever.
   * @minimum 1
   */
  missing_days?: number;
}
