import { remember } from "./collections.ts";
import libraries from "./on-demand-libraries.cjs";

/** The types of the libraries in on-demand-libraries.cjs. */
interface OnDemand {
  acorn: typeof import("acorn");
  cheerio: Pick<typeof import("cheerio"), "load">;
  "csv-parse/sync": typeof import("csv-parse/sync");
  "es-module-lexer/js": typeof import("es-module-lexer/js");
  "json-p3": typeof import("json-p3");
  "tough-cookie": typeof import("tough-cookie");
  xpath: typeof import("xpath");
}

const loaded = new Map<string, unknown>();

/** Like `await import()`, but synchronous. Tests run this file unbundled, and then get the installed package. */
export function library<Name extends keyof OnDemand>(name: Name): OnDemand[Name] {
  return remember(loaded, name, () => libraries[name]?.()) as OnDemand[Name];
}
