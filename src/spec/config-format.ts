import type { IssueSettings } from "../model/drift.ts";
import type { FetchSettings } from "../model/fetch.ts";
import type { RetentionSettings } from "../model/gate.ts";

/**
 * sitespec.yml: settings for the repository, never extraction rules.
 * @schema config
 */
export interface Config {
  /** Where things are, relative to this file. */
  folders?: Folders;
  /** An e-mail address or URL where shops can reach you. It is sent in the User-Agent. */
  contact?: string;
  /** How many fixtures a changed spec needs. */
  fixtures?: FixtureSettings;
  /** How pages are fetched, for every site. */
  fetch?: FetchSettings;
  /** How long the monitor keeps things. */
  retention?: RetentionSettings;
  /** How drift issues are filed. */
  issues?: IssueSettings;
}

export interface Folders {
  /**
   * The folder of site specs.
   * @default "schemas"
   */
  schemas?: string;
  /**
   * The folder of archived pages.
   * @default "fixtures"
   */
  fixtures?: string;
}

export interface FixtureSettings {
  /**
   * The number of distinct pages that a changed spec should have.
   * @default 30
   * @asType integer
   * @minimum 1
   */
  minimum?: number;
  /**
   * What having fewer is.
   * @default "warning"
   */
  below_minimum?: "warning" | "error";
}
