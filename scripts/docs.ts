// Rewrites the generated parts of the manual from their sources. test/reference.test.ts fails while one is stale.
import { writeFileSync } from "node:fs";
import { freshPages } from "./docs/pages.ts";

for (const [path, text] of freshPages()) writeFileSync(path, text);
