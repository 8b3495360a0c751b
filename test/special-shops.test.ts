import { cpSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { hasBrowser } from "./support/fetching.ts";
import { QUICK_CONFIG, startShop } from "./support/shop-server.ts";
import { PROJECT, workspace } from "./support/workspace.ts";

const exported = async (repo) => {
  const lines = (await repo.run(["export"])).stdout.trim().split("\n");
  return Object.fromEntries(lines.map((line) => JSON.parse(line)).map(({ id, data }) => [id, data.price]));
};

describe("the example plugin shop", () => {
  function lanternworks() {
    const repo = workspace({ "sitespec.yml": QUICK_CONFIG });
    for (const path of ["schemas/lanternworks.yml", "fixtures/lanternworks", "plugins"])
      cpSync(join(PROJECT, path), join(repo.root, path), { recursive: true });
    return repo;
  }

  test("is checked with the base's plugin against the candidate's", async () => {
    const repo = lanternworks().commit();
    repo.edit("plugins/lib/class-styles.mjs", "/display:\\s*none/", "/visibility:\\s*hidden/");
    const { code, json } = await repo.json(["check", "--base", "main"]);
    expect(code).toBe(1);
    expect(json.diagnostics.map(({ code }) => code)).toContain("version-not-bumped");
    expect(json.specs[0].differences).toContainEqual(
      expect.objectContaining({ fixture: "storm-lantern.html", field: "price", before: "34.90", accepted: false }),
    );
  });

  test("fails the check where plugins may not run", async () => {
    const repo = lanternworks().commit().edit("plugins/lanternworks.mjs", /$/, "// A comment.\n");
    await repo.run(["bump", "lanternworks", "-m", "add a comment"]);
    expect((await repo.run(["check", "--base", "main"])).code).toBe(0);
    const { code, stdout } = await repo.run(["check", "--base", "main"], { GITHUB_EVENT_NAME: "pull_request_target" });
    expect([code, stdout]).toEqual([1, expect.stringContaining("never run under")]);
  });

  test("is monitored, beside a site whose plugin throws", async () => {
    const repo = lanternworks();
    const shop = await startShop({ "*": ({ url }) => repo.read(`fixtures/lanternworks/${url.slice(3)}.html`) });
    repo.edit("schemas/lanternworks.yml", /https:\/\/lanternworks\.example/g, shop.origin);
    repo.edit("schemas/lanternworks.yml", "source:", "source:\n  min_interval_s: 0").write({
      "schemas/broken.yml": repo.read("schemas/lanternworks.yml").replace("lanternworks.mjs", "broken.mjs"),
      "plugins/broken.mjs": "export const extract = () => null.price;",
    });
    const { code, json } = await repo.json(["monitor"]);
    expect(code).toBe(1);
    expect(json.sites.map(({ name, decision, failures }) => [name, decision, failures[0]?.category])).toEqual([
      ["broken", "blocked", "plugin_error"],
      ["lanternworks", "published", undefined],
    ]);
    expect(await exported(repo)).toEqual({
      "LW-0518": null,
      "LW-1042": "34.90",
      "LW-2210": "119.00",
      "LW-3307": "1249.50",
    });
  });
});

test.skipIf(!hasBrowser)(
  "a script-rendered shop is monitored, seen to drift, and checked without a browser",
  async () => {
    const page = (name) => `<h1>Drill</h1><script>fetch("/api").then((r) => r.text()).then((price) =>
    document.body.insertAdjacentHTML("beforeend", '<b class="${name}">' + price + "</b>"))</script>`;
    const shop = await startShop({ "/p": page("price"), "/api": "49.99" });
    const repo = workspace({
      "sitespec.yml": QUICK_CONFIG,
      "schemas/shop.yml": `version: "1.0.0"
site: shop.example
fields:
  price: { required: true, strategies: [{ type: css, selector: b.price }] }
source: { urls: ["${shop.url("/p")}"], min_interval_s: 0, render: { wait_for: b.price } }
`,
      "fixtures/shop/drill.html": '<h1>Drill</h1><b class="price">49.99</b>',
    }).commit();
    expect((await repo.json(["monitor"])).json.sites[0].decision).toBe("published");
    expect(await exported(repo)).toEqual({ [shop.url("/p")]: "49.99" });

    shop.routes["/p"] = page("amount");
    expect((await repo.json(["monitor"])).json.sites[0]).toMatchObject({
      decision: "blocked",
      failures: [{ category: "selector_drift", marker: "b.price" }],
    });

    repo.edit("schemas/shop.yml", "selector: b.price", "selector: b.amount");
    const { json } = await repo.json(["check", "--base", "main"], { SITESPEC_BROWSER: "no-such-browser" });
    expect(json.specs[0].differences).toMatchObject([{ field: "price", kind: "regressed", before: "49.99" }]);
  },
);
