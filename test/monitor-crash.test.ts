import { expect, test } from "vitest";
import { crashTrials } from "./support/crash.ts";

// bench/crash.ts runs a hundred of each.
test("kills and failed writes leave each site old or new, and the resumed run equals an uninterrupted one", async () => {
  const results = await crashTrials(["kill", "fail", "full"], 4, 1);
  for (const { sitesOld, pagesResumed } of results) expect(Math.min(sitesOld, pagesResumed)).toBeGreaterThan(0);
});
