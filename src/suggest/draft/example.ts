import type { RecordData } from "../../model/record.ts";
import type { Page } from "../../page/page.ts";
import type { Expected } from "../../spec/expected-format.ts";
import type { Sample } from "../trial.ts";

export interface ExamplePage {
  page: Page;
  expected: Expected;
  /** The monitor fetched it lately; a fixture may be of any age. */
  isLive?: boolean;
}

/** A record, and what is known of it. A field that is absent is unknown; null says that it has no value. */
export interface Example extends Sample {
  values: RecordData;
}
