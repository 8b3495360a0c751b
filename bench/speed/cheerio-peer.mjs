// Usage: node cheerio-peer.mjs jobs.json. Prints each page's records under each set of rules.
import { readFileSync } from "node:fs";
import { load } from "cheerio";
import { readWithCheerio } from "./cheerio-rules.mjs";

const results = JSON.parse(readFileSync(process.argv[2], "utf8")).flatMap(({ pages, rules }) =>
  pages.map((path) => {
    const html = readFileSync(path, "utf8");
    return readWithCheerio(load(html), html, rules);
  }),
);
console.log(JSON.stringify(results));
