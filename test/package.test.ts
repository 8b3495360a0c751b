import { execFileSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { isPosix } from "./support/platform.ts";
import { PROJECT, runNode, workspace } from "./support/workspace.ts";

const npm = (cwd, ...args) =>
  execFileSync("npm", [...args, "--offline", "--no-audit", "--no-fund", "--silent"], {
    cwd,
    encoding: "utf8",
    shell: !isPosix,
  }).trim();
/** On Windows, npm and the commands that it installs are batch files. */
const BIN = isPosix ? "node_modules/.bin/sitespec" : "node_modules/sitespec/dist/cli.js";

function installed(address) {
  const user = workspace({ "package.json": '{ "type": "module" }' });
  npm(user.root, "install", address(user.root));
  return user;
}

test("the packed package runs the demo, from the bad edit to the price alert and the page", async () => {
  const user = installed((root) => `./${npm(root, "pack", PROJECT)}`);
  const { code, stdout } = await runNode([BIN, "demo", "--html", "public", "--format", "json"], user.root);
  const [badEdit, healthy, drifting, filed, repaired, rechecked, recovered, ...market] = JSON.parse(stdout).steps;
  expect(code).toBe(0);
  expect(badEdit.check).toMatchObject({ verdict: "fail", diagnostics: [{ code: "records-disputed" }] });
  expect(healthy.monitor.sites).toMatchObject([{ decision: "published", alerts: [] }]);
  expect(drifting.monitor.sites[0].alerts).toContainEqual(
    expect.objectContaining({ kind: "fallback_rate", field: "price" }),
  );
  expect(filed.issue.title).toContain("price");
  expect(repaired.repair.patch).toContain("verkaufspreis");
  expect(rechecked.check.verdict).toBe("pass");
  expect(recovered.monitor.sites).toMatchObject([{ decision: "published", alerts: [] }]);
  expect(market[1].hook.changes).toMatchObject([{ spec: "hammerhof", moves: [{ after: "109.99" }] }]);
  expect(market.at(-1).status.totals).toMatchObject({ blocked: 1, drifting: 1, healthy: 3 });
  expect(user.read("public/index.html")).toContain("hammerhof.example");
});

test("installed from a git URL, the demo prints its story, and the library works with its types", async () => {
  const origin = workspace();
  const { files } = JSON.parse(readFileSync(join(PROJECT, "package.json"), "utf8"));
  for (const path of ["package.json", ...files])
    cpSync(join(PROJECT, path), join(origin.root, path), { recursive: true });
  origin.commit();
  const user = installed(() => `git+${pathToFileURL(origin.root)}`);
  expect((await runNode([BIN, "demo", "--html", "public"], user.root)).stdout).toMatch(
    /^1\. A pull request.*FAIL.*PASS/s,
  );

  const program = `import { extract, init, lint, SitespecError } from "sitespec";
    await init({ cwd: "specs" });
    const { verdict, specs } = await lint({ cwd: "specs" });
    const [page] = await extract({ cwd: "specs", spec: specs[0], pages: [{ source: "blank", bytes: new Uint8Array() }] });
    const refusal = await lint({ cwd: "specs", specs: ["none"] }).catch((error) => error instanceof SitespecError);
    console.log(verdict, page.outcome, refusal);
    // @ts-expect-error The options are typed.
    void (() => lint({ specs: 1 }));`;
  const plugin = `export const hook: import("sitespec").ExtractHook = ({ $ }) => [{ price: $("b").first().attr("title") }];
    // @ts-expect-error So is cheerio, which the user has not installed.
    export const typo: import("sitespec").ExtractHook = ({ $ }) => [{ price: $("b").txet() }];`;
  const forms = `import { bump, confirm, type BumpReport, type ConfirmReport } from "sitespec";
    export const one: [BumpReport, ConfirmReport] = [{} as Awaited<ReturnType<typeof bump>>, {} as Awaited<ReturnType<typeof confirm>>];
    export const named = (): Promise<BumpReport> => bump({ spec: "a", message: "b" });
    export const all = (): Promise<BumpReport[]> => bump({ message: "b" });`;
  user.write({ "use.mjs": program, "use.ts": `${program}\n${plugin}\n${forms}` });
  expect((await runNode(["use.mjs"], user.root)).stdout).toBe("pass selector_drift true\n");
  const compiler = join(PROJECT, "node_modules/typescript/bin/tsc");
  expect(await runNode([compiler, "use.ts", "--noEmit", "--strict", "--module", "nodenext"], user.root)).toMatchObject({
    code: 0,
    stdout: "",
  });
});
