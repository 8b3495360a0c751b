import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { extract } from "../src/commands/extract.ts";
import { selectSpecs } from "../src/repo/open.ts";
import { requireSpec } from "../src/spec/loaded-spec.ts";

const cwd = join(import.meta.dirname, "..");

describe.each(["werkhaus", "trailpeak", "papertrail"])("the example shop %s", (name) => {
  it("has 30 pages, on which every record is valid and every strategy wins at least once", async () => {
    const folder = join("fixtures", name);
    const pages = readdirSync(join(cwd, folder)).filter((file) => file.endsWith(".html"));
    const results = await extract({ cwd, spec: name, pages: pages.map((file) => join(folder, file)) });
    const records = results.flatMap((result) => result.records);
    expect(pages).toHaveLength(30);
    expect(records.filter(({ valid }) => !valid)).toEqual([]);

    const { fields } = requireSpec(selectSpecs(cwd, [name]).repository.load(name));
    for (const [field, { strategies }] of Object.entries(fields)) {
      const winners = new Set(records.flatMap(({ provenance }) => provenance[field]?.strategy ?? []));
      expect(winners.size, field).toBe(strategies.length);
    }
  });
});
