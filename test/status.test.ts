import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { stringify } from "yaml";
import { monitor } from "../src/commands/monitor.ts";
import { status } from "../src/commands/status.ts";
import { dayOf, FIELDS, product, times } from "./support/drift-site.ts";
import { QUICK_CONFIG, startShop } from "./support/shop-server.ts";
import { workspace } from "./support/workspace.ts";

const BROWSER = ["/usr/bin/chromium", "/usr/bin/google-chrome"].find(existsSync);
const HOSTILE = '</a><img src="/pixel" onerror="document.title=1"><script>document.title=1</script>';
const now = () => new Date(dayOf(6));

/** Six days of real runs. On the last, one site is redesigned and one falls back; one stopped running after the second. */
async function watchedFleet() {
  let day = 0;
  const shop = await startShop({
    "*"({ url }) {
      const [, name, index] = url.split("/");
      if (name === "redesigned" && day === 5) return "<div>New look</div>";
      const title = index === "4" ? HOSTILE.replaceAll("<", "&lt;") : `Drill ${index}`;
      const className = name === "falling-back" && day === 5 ? "amount" : "price";
      return product({ className, price: `${20 + Number(index) + day}.00`, more: `<h1>${title}</h1>` });
    },
  });
  const fields = {
    price: FIELDS.price,
    availability: FIELDS.availability,
    title: { strategies: [{ type: "css", selector: "h1" }] },
  };
  const names = ["a-healthy", "falling-back", "forgotten", "new", "redesigned"];
  const spec = (name) => {
    const source = { urls: times(5, (index) => shop.url(`/${name}/${index}`)), min_interval_s: 0 };
    return stringify({ version: "1.0.0", site: "shop.example", page: { require: ["main"] }, fields, source });
  };
  const space = workspace({
    "sitespec.yml": QUICK_CONFIG,
    ...Object.fromEntries(names.map((name) => [`schemas/${name}.yml`, spec(name)])),
  });
  for (; day < 6; day++) {
    const specs = names.filter((name) => name !== "new" && (name !== "forgotten" || day < 2));
    await monitor({ cwd: space.root, specs, now: () => new Date(dayOf(day)) });
  }
  return space;
}

test("lists every site, worst first", async () => {
  const space = (await watchedFleet()).write({ "schemas/typo.yml": "version: 1" });
  const report = await status({ cwd: space.root, now });
  expect(report.sites.map(({ name, health }) => `${name} ${health}`)).toEqual([
    "typo broken",
    "redesigned blocked",
    "forgotten stale",
    "falling-back drifting",
    "new never_run",
    "a-healthy healthy",
  ]);
  expect(report.sites[1]).toMatchObject({ seenAt: dayOf(4), lastRunAt: dayOf(5), records: 5 });
  expect(report.sites[3].winRates.price).toEqual([1, 1, 1, 1, 1, 0]);

  const { stdout, code } = await space.run(["status", "redesigned"]);
  expect(code).toBe(0);
  expect(stdout).toMatch(/redesigned +blocked +\d+ days +5 +█████· +the page layout changed/);
  expect(stdout).toContain("`main` matches nothing on 5 of 5 pages");
  expect((await space.json(["status"])).json.sites).toHaveLength(6);

  const [file] = readdirSync(join(space.root, ".sitespec/sites/a-healthy")).filter((name) => name.startsWith("site."));
  space.write({ [`.sitespec/sites/a-healthy/${file}`]: "damaged" });
  expect((await status({ cwd: space.root, now })).totals).toMatchObject({ broken: 2, blocked: 1 });
});

test("before any run, says how to start, and leaves out a spec that is only a parent", async () => {
  const space = workspace({
    "schemas/base.yml": stringify({ version: "1.0.0", site: "shop.example", fields: FIELDS }),
    "schemas/twin.yml": stringify({ version: "1.0.0", site: "twin.example", extends: "base" }),
  });
  const { stdout } = await space.run(["status", "--html", "public"]);
  expect(stdout).toContain("1 site: 1 never run\nRun `sitespec monitor`");
  expect(space.read("public/index.html")).toContain("twin.example");
});

test.skipIf(!BROWSER)(
  "the page works in a browser, asks for nothing, and shows page text as text",
  { timeout: 60_000 },
  async () => {
    const space = await watchedFleet();
    await status({ cwd: space.root, html: "public", now });
    const browser = await chromium.launch({ executablePath: BROWSER, args: ["--host-resolver-rules=MAP * ~NOTFOUND"] });
    onTestFinished(() => browser.close());
    const page = await browser.newPage({ viewport: { width: 360, height: 700 } });
    const [requests, complaints] = [[], []];
    page.on("request", (request) => requests.push(request.url()));
    page.on("console", (message) => complaints.push(message.text()));
    const url = pathToFileURL(join(space.root, "public/index.html")).href;
    await page.goto(url);

    expect(await page.title()).toBe("3 of 5 sites need attention · sitespec");
    const shown = () => page.locator(".site:visible .name b").allTextContents();
    await page.locator(".tile.stale").click();
    expect(await shown()).toEqual(["forgotten"]);
    await page.locator(".tile.all").click();
    await page.getByLabel("Find a site").fill("Falling");
    expect(await shown()).toEqual(["falling-back"]);

    await page.locator(".site:visible summary").click();
    const card = page.locator("figure:visible").first();
    expect(await card.locator("a").textContent()).toContain(HOSTILE.slice(0, 70));
    expect(await card.getByRole("img").getAttribute("aria-label")).toBe("24.00, 25.00, 26.00, 27.00, 28.00, 29.00");
    expect(await page.locator("img").count()).toBe(0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await background();
    await page.emulateMedia({ colorScheme: "dark" });
    expect(await background()).not.toBe(light);
    expect({ requests, complaints }).toEqual({ requests: [url], complaints: [] });
  },
);
