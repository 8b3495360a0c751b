import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { stringify } from "yaml";
import { openRepository } from "../../src/repo/open.ts";
import { readPage } from "../../src/runner/read-page.ts";
import { requireSpec } from "../../src/spec/loaded-spec.ts";

/** Runs a job in a spec repository of its own, whose one spec is `site`. The commands see only files, as a user's would. */
export async function inScratch(job) {
  const cwd = mkdtempSync(join(tmpdir(), "sitespec-bench-"));
  const write = (path, content) => {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), content);
  };
  mkdirSync(join(cwd, "schemas"));
  try {
    return await job({
      cwd,
      addSpec: (rules) => write("schemas/site.yml", stringify({ version: "1.0.0", ...rules })),
      addFixture(name, bytes, expected) {
        write(`fixtures/site/${name}.html`, bytes);
        write(`fixtures/site/${name}.expected.yml`, stringify(expected));
      },
      spec: () => requireSpec(openRepository(cwd).load("site")),
    });
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

/** The values of a page's record, if it has a valid one. */
export async function valuesOn(spec, bytes, url?) {
  const [record] = (await readPage(spec, { source: "page", bytes, url })).records;
  return record?.valid ? record.data : {};
}
