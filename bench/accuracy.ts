// Accuracy on public data: `SITESPEC_CORPUS=<folder> npx tsx bench/accuracy.ts [row…]`.
import { hasCorpus } from "../test/support/corpus.ts";

const ROWS = {
  prices: async () => (await import("./accuracy/prices.ts")).printPrices(),
  products: async () => (await import("./accuracy/products.ts")).printProducts(),
  walls: async () => (await import("./accuracy/walls.ts")).printWalls(),
  "retail-history": async () => (await import("./accuracy/retail-history.ts")).printRetailHistory(),
  "structured-data": async () => (await import("./accuracy/structured-data.ts")).printStructuredData(),
  encodings: async () => (await import("./accuracy/encodings.ts")).printEncodings(),
  swde: async () => (await import("./accuracy/drafts.ts")).printDrafts(),
  redesigns: async () => (await import("./accuracy/repairs.ts")).printRedesigns(),
  "seeded-redesigns": async () => (await import("./accuracy/repairs.ts")).printSeeded(),
  "repair-history": async () => (await import("./accuracy/repairs.ts")).printHistory(),
};

const asked = process.argv.slice(2);
if (!hasCorpus || asked.some((row) => !Object.hasOwn(ROWS, row))) {
  console.error(`Usage: SITESPEC_CORPUS=<folder> npx tsx bench/accuracy.ts [${Object.keys(ROWS).join(" | ")}]…`);
  process.exit(2);
}
for (const row of asked.length > 0 ? asked : Object.keys(ROWS)) {
  await ROWS[row]();
  console.log();
}
