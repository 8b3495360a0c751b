import type { DriftSettings, IssueSettings } from "../model/drift.ts";
import type { FetchSettings } from "../model/fetch.ts";
import type { GateSettings, RetentionSettings } from "../model/gate.ts";
import type { Hook } from "../model/notify.ts";
import type { StatusPageSettings } from "../model/status.ts";
import type { Pace } from "./source-format.ts";

/**
 * sitespec.yml: settings for the repository, never extraction rules.
 * @schema config
 */
export interface Config {
  /** Where things are, relative to this file. */
  folders?: Folders;
  /** An e-mail address or URL where shops can reach you. It is sent in the User-Agent. */
  contact?: string;
  /** The team's own sheet of URLs, as CSV, relative to this file. Each spec takes the rows of its own hosts, and every row has a line in the export. */
  watchlist?: string;
  /** For every spec that does not say otherwise. */
  defaults?: Defaults;
  /** How many fixtures a changed spec needs. */
  fixtures?: FixtureSettings;
  /** How pages are fetched, for every site. */
  fetch?: FetchSettings;
  /** How long the monitor keeps things. */
  retention?: RetentionSettings;
  /** Webhooks, such as Slack's, and what each is told of. */
  notify?: Hook[];
  /** How drift issues are filed. */
  issues?: IssueSettings;
  /** How the page that `status --html` writes compares products. */
  status_page?: StatusPageSettings;
}

export interface Defaults {
  gate?: GateSettings;
  drift?: DriftSettings;
  /** The pace, and how pages are asked for. */
  source?: SourceDefaults;
}

export interface SourceDefaults extends Pace {
  /** Request headers, such as `Accept-Language`. A secret is for one shop, and so belongs in its spec. */
  headers?: Record<string, string>;
  /**
   * The environment variable that holds the URL of an HTTP proxy.
   * @pattern ^SITESPEC_[A-Z0-9_]+$
   */
  proxy_env?: string;
  /** Keep failing pages as drift evidence even though they were fetched with a secret header. */
  keep_evidence?: boolean;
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
