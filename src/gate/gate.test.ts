import { expect, test } from "vitest";
import { extractWith, specOf } from "../../test/support/extract.ts";
import { compare } from "./compare.ts";
import { judgeRun, policyOf } from "./gate.ts";
import { keepsName, leadsHome } from "./redirect.ts";
import { Stage } from "./stage.ts";

test.each([
  [[], () => {}],
  [["counts_mismatch"], (run) => run.candidate.records.pop()],
  [["counts_mismatch"], (run) => run.counts.duplicates++],
  [["invalid_output"], (run) => Object.assign(run.candidate.records[0].data, { price: 9.99 })],
  [["invalid_output"], (run) => Object.assign(run.candidate.records[0].data, { other: null })],
])("a fault in sitespec's own work blocks by %j", (rules, spoil) => {
  const file = { fields: { price: { strategies: [{ type: "css", selector: "i" }] } } };
  const [spec, url] = [specOf(file), "https://shop.example/p"];
  const stage = new Stage(spec);
  const { records } = extractWith(file, "<i>9.99</i>", { url });
  stage.add({ url, kind: "product", outcome: "ok", retries: 0, page: { url, fingerprint: "0" }, records });
  const candidate = stage.candidate({ runId: "1", at: "2027-01-01T00:00:00Z", version: "1.0.0" });
  const counts = { ...stage.counts, ...compare(undefined, candidate).counts };
  const run = { spec, policy: policyOf(), stage, counts, candidate, shifts: [] };
  spoil(run);
  expect(judgeRun(run).map(({ rule }) => rule)).toEqual(rules);
});

test.each([
  ["/p/drill", "/products/Drill/?utm_source=old", "same"],
  ["/dp/B01", "/cordless-drill/dp/B01", "same"],
  ["/item.php?id=7", "/item/7", "same"],
  ["/", "/de/", "same"],
  ["/p/1/view", "/p/2/view", "other"],
  ["/drill/p", "/saw/p", "other"],
  ["/item?id=7", "/item?id=8", "other"],
  ["/p/drill", "/?p=12", "other"],
  ["/p/drill", "/xl", "other"],
  ["/p/drill", "/", "home"],
  ["/de/p/drill", "/de/", "home"],
  ["/p/drill", "/en-gb/index.html?utm_source=404", "home"],
  ["/?p=12", "/", "home"],
])("a redirect from %s to %s leads to: %s", (from, to, expected) => {
  const urls = [`http://shop.example${from}`, `https://www.shop.example${to}`] as const;
  expect(leadsHome(...urls) ? "home" : keepsName(...urls) ? "same" : "other").toBe(expected);
});
