import { createRequire } from "node:module";
import { remember } from "./collections.ts";

/** Large libraries that most runs never need. Each is bundled on its own: see scripts/bundle.ts. */
interface OnDemand {
  acorn: typeof import("acorn");
  cheerio: Pick<typeof import("cheerio"), "load">;
  "csv-parse/sync": typeof import("csv-parse/sync");
  "es-module-lexer/js": typeof import("es-module-lexer/js");
  "json-p3": typeof import("json-p3");
  "tough-cookie": typeof import("tough-cookie");
  xpath: typeof import("xpath");
}

export const ON_DEMAND: (keyof OnDemand)[] = [
  "acorn",
  "cheerio",
  "csv-parse/sync",
  "es-module-lexer/js",
  "json-p3",
  "tough-cookie",
  "xpath",
];

const loaded = new Map<string, unknown>();
const load = createRequire(import.meta.url);

/** Like `await import()`, for code that cannot wait. */
export function library<Name extends keyof OnDemand>(name: Name): OnDemand[Name] {
  return remember(loaded, name, () => load(import.meta.url.endsWith(".ts") ? name : `./on-demand/${name}.cjs`));
}
