// The page in a real browser, held against what `export`, `history` and `status` say.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { exportChanges, exportRecords } from "../src/commands/export.ts";
import { history } from "../src/commands/history.ts";
import { monitor } from "../src/commands/monitor.ts";
import { restore } from "../src/commands/restore.ts";
import { status } from "../src/commands/status.ts";
import { css, listing, range } from "./support/shop-pages.ts";
import { QUICK_CONFIG, startShop } from "./support/shop-server.ts";
import { dayOf } from "./support/simulated-site.ts";
import { BROWSER_OPTIONS, cells, settled } from "./support/status-page.ts";
import { StoredShop } from "./support/stored-shop.ts";
import { builtOnce, workspace } from "./support/workspace.ts";

const HOSTILE = '</script></a><img src="/pixel" onerror="document.title=1"><script>document.title=1</script>';
const LONG_NAME = `Säge ${"with a very long name ".repeat(8)}END`;
const ODD_CODE = "A/B ?#%+&é";
const LAST_DAY = 4;
const now = () => new Date(dayOf(LAST_DAY));

const card = ({ sku, title = sku, price, currency = "EUR", stock = "In stock", gtin = "" }) =>
  `<main><h1>${title.replaceAll("<", "&lt;")}</h1><b>${sku}</b><i>${price}</i><u>${currency}</u><em>${stock}</em><q>${gtin}</q></main>`;
const FIELDS = {
  sku: css("b"),
  title: css("h1"),
  price: css("i", { required: true }),
  currency: css("u"),
  availability: css("em"),
  gtin: css("q"),
};
const specOf = (origin, more = {}) =>
  JSON.stringify({
    version: "1.0.0",
    site: new URL(origin).host,
    identity: ["sku"],
    fields: FIELDS,
    source: { min_interval_s: 0 },
    ...more,
  });

/** For each shop and path, that day's product, or an HTTP status. */
const PAGES = {
  alpha: {
    drill: (day) => ({
      sku: "A-1",
      title: day < 3 ? "Old drill" : "Drill 18 V",
      price: ["100.00", "95.00", "95.00", "95.00", "90.00"][day],
      gtin: "4006381333931",
    }),
    saw: (day) => ({ sku: "A-2", title: LONG_NAME, price: day < LAST_DAY ? "50.00" : "5.00" }),
    vice: (day) => (day < 2 ? { sku: "A-3", price: "20.00" } : 404),
    odd: () => ({ sku: "A-4", title: HOSTILE, price: "7.00" }),
    typo: () => 404,
  },
  beta: {
    drill: (day) =>
      day === 2 ? 403 : { sku: "B-1", price: "80.00", stock: day < LAST_DAY ? "In stock" : "Out of stock" },
    saw: (day) => (day === 2 ? 403 : { sku: "B-2", price: "55.00", gtin: "036000291452" }),
    vice: (day) => (day === 2 ? 403 : { sku: "B-3", price: "25.00" }),
  },
  pounds: { drill: () => ({ sku: "P-1", price: "60.00", currency: "GBP" }) },
  refusing: { drill: (day) => (day < LAST_DAY ? { sku: "R-1", price: "70.00" } : 403) },
};
const OURS = {
  drill: "D-18;Power tools;99,00 €",
  saw: "S-1;Power tools;49,00 €",
  vice: "V-1;Workshop;",
  odd: `${ODD_CODE};;`,
  typo: "T-1;;",
};

/** Four shops that the watch list names, and a catalogue of 120 products of which the first is the drill, by its GTIN. */
const fleetWithHistory = builtOnce(async () => {
  let day = 0;
  const files = {
    "sitespec.yml": `${QUICK_CONFIG}watchlist: list.csv`,
    "list.csv": "Our SKU;Category;Our price;URL\n",
  };
  for (const [name, pages] of Object.entries(PAGES)) {
    const shop = await startShop({
      "*"({ url }) {
        const answer = pages[url.slice(1)](day);
        return typeof answer === "number" ? { status: answer } : card(answer);
      },
    });
    files[`schemas/${name}.json`] = specOf(shop.origin);
    for (const path of Object.keys(pages)) files["list.csv"] += `${OURS[path]};${shop.url(`/${path}`)}\n`;
  }
  files["list.csv"] += "K-7;Kitchen;30,00 €;https://rival.example/kettle\n";
  const item = (n) => ({
    sku: `C-${n}`,
    title: `Item ${n}`,
    price: (100 + (day === LAST_DAY && n > 60 ? (n - 60) * (n % 2 ? 0.5 : -0.5) : 0)).toFixed(2),
    stock: day === LAST_DAY && n > 20 && n < 80 ? "Out of stock" : "In stock",
    gtin: n === 1 ? "04006381333931" : "",
  });
  const catalogue = await startShop({ "/all": () => listing(range(120).map(item).map(card)) });
  files["schemas/catalogue.json"] = specOf(catalogue.origin, {
    records: { each: "main" },
    source: { urls: [catalogue.url("/all")] },
  });
  const space = workspace(files);
  for (; day <= LAST_DAY; day++)
    await monitor({ cwd: space.root, runId: `run-${day}`, now: () => new Date(dayOf(day)) });
  return space;
});

async function watchedFleet() {
  const space = await fleetWithHistory();
  const options = { cwd: space.root, now };
  return { space, options, report: await status({ ...options, html: "public" }) };
}

describe.skipIf(!BROWSER_OPTIONS.executablePath)("in a real browser", () => {
  let browser;
  beforeAll(async () => {
    browser = await chromium.launch(BROWSER_OPTIONS);
  });
  afterAll(() => browser?.close());

  /** The test fails if the page complains, or asks for anything outside its own folder. */
  async function openPage(folder: URL | string, { time = now(), ...settings } = {}) {
    const base = typeof folder === "string" ? `${pathToFileURL(join(folder, "public"))}/` : folder.href;
    const tab = await browser.newPage(settings);
    const [requests, complaints] = [[], []];
    tab.on("request", (request) => requests.push(request.url()));
    tab.on("console", (message) => complaints.push(message.text()));
    tab.on("pageerror", (error) => complaints.push(error.message));
    onTestFinished(async () => {
      await tab.close();
      expect([...requests.filter((url) => !url.startsWith(base)), ...complaints]).toEqual([]);
    });
    await tab.clock.setFixedTime(time);
    const visit = async (hash: string) => {
      await tab.goto(`${base}index.html#/${hash}`);
      await settled(tab);
    };
    await visit("products");
    const names = async () => (await cells(tab, "tbody tr:not(.run)")).map(([name]) => name);
    const allRows = async (rows: string) => {
      const found = await cells(tab, rows);
      const next = tab.getByRole("link", { name: "Next", exact: true });
      return (await next.count()) === 0 ? found : [...found, ...(await next.click().then(() => allRows(rows)))];
    };
    return { tab, visit, names, allRows, requests, complaints };
  }

  test("every line of the export is on the page, with its price and status", async () => {
    const { space, options } = await watchedFleet();
    const { tab, visit, names, allRows } = await openPage(space.root);
    const lines = await exportRecords(options);
    expect(new Set(lines.map((line) => line.status))).toEqual(new Set(["seen", "held", "gone", "stale", "never_seen"]));
    expect(await tab.getByRole("status").textContent()).toBe("1–50 of 125 products");
    const expected = lines.map(({ spec, data, status }) => [
      spec || "rival.example",
      data ? `${data.price} ${data.currency}` : "no price",
      status === "seen" ? undefined : spec ? status.replace("_", " ") : "no spec",
    ]);
    const shown = (await allRows(".offers li")).map(([site, price, mark]) => [
      site,
      price,
      /cheapest|stock/.test(mark) ? undefined : mark,
    ]);
    expect(shown.sort()).toEqual(expected.sort());

    await visit("products?q=d-18");
    expect(await cells(tab, "tbody tr")).toEqual([
      [
        "Drill 18 V D-18",
        "99.00 EUR",
        "−9.1%",
        "alpha 90.00 EUR cheapest catalogue 100.00 EUR beta 80.00 EUR out of stock refusing 70.00 EUR stale pounds 60.00 GBP",
      ],
    ]);
    expect(await tab.locator(".offers s").allTextContents()).toEqual(["70.00 EUR"]);

    const found = async (query: string) => visit(`products?${query}`).then(names);
    expect(await found("q=SAGE+end")).toEqual([`${LONG_NAME} S-1`]);
    expect(await found("q=b-3")).toEqual(["B-3 V-1"]);
    expect(await found("q=power+tools")).toHaveLength(2);
    expect(await found("q=4006381333931")).toEqual(["Drill 18 V D-18"]);
    expect(await found("q=0036000291452")).toEqual([`${LONG_NAME} S-1`]);
    expect(await found("q=old+drill")).toEqual([]);
    expect(await found("show=no_spec")).toEqual(["rival.example/kettle K-7"]);
    expect(await found("show=held&site=alpha")).toEqual([`${LONG_NAME} S-1`]);
    expect(await found("show=held&site=beta")).toEqual([]);
    expect(await found("sort=gap")).toEqual(["Drill 18 V D-18", `${LONG_NAME} S-1`]);
    expect(await found("q=onerror")).toEqual([`${HOSTILE} ${ODD_CODE}`]);
    expect([await tab.title(), await tab.locator("img").count()]).toEqual(["Products · sitespec", 0]);
  });

  test("a product's chart and table have its history, and say what was not known", async () => {
    const { space, options } = await watchedFleet();
    const { tab, visit } = await openPage(space.root);
    await visit("product/our:d-18");
    const time = (at: string) => `${at.slice(0, 10)} ${at.slice(11, 16)} UTC`;
    const table = await cells(tab, '[aria-label="Price history in EUR"] details tbody tr');
    const told = (site: string) =>
      table
        .filter((row) => row[1] === site)
        .map(([at, , price]) => [at, price])
        .reverse();

    const { entries } = await history({ ...options, spec: "alpha", id: "D-18" });
    const prices = entries.filter(({ kind, before }) => kind === "new" || before?.price);
    expect(prices).toHaveLength(3);
    expect(told("alpha")).toEqual(prices.map(({ at, data }) => [time(at), data.price]));
    const [{ from, to }] = (await history({ ...options, spec: "beta", id: "D-18" })).unknown;
    expect(told("beta")).toEqual([
      [time(dayOf(0)), "80.00"],
      [time(from), "unknown"],
      [time(to), "80.00"],
    ]);
    expect(await tab.getByRole("img", { name: /^Price history in (EUR|GBP)/ }).count()).toBe(2);

    const legend = async () => Object.fromEntries(await cells(tab, '[aria-label="Price history in EUR"] .u-series'));
    expect(await legend()).toMatchObject({ alpha: "90.00", beta: "80.00", refusing: "unknown", "ours today": "99.00" });
    const plot = tab.locator(".u-over").first();
    await plot.hover({ position: { x: (await plot.boundingBox()).width * 0.45, y: 50 } });
    expect(await legend()).toMatchObject({ alpha: "95.00", beta: "unknown", refusing: "70.00" });
    await tab.getByLabel("Chart beta").uncheck();
    expect(await legend()).not.toHaveProperty("beta");

    await visit("product/our:s-1");
    expect((await cells(tab, ".retailers tbody tr"))[1].slice(1, 4)).toEqual([
      "50.00 EUR",
      "",
      expect.stringMatching(/^held the page shows 5.00 EUR /),
    ]);
    await visit("product/our:v-1");
    expect((await cells(tab, ".retailers tbody tr"))[1][2]).toBe(`gone since ${time(dayOf(2))}`);
    expect(await tab.locator(".retailers s").allTextContents()).toEqual(["20.00 EUR"]);
  });

  test("a run lists every change of the export, the largest price moves first", async () => {
    const { space, options } = await watchedFleet();
    const { tab, visit, allRows } = await openPage(space.root);
    await visit(`changes?run=run-${LAST_DAY}`);
    const rows = await allRows("tbody tr:not(.run)");
    const value = (field, text, { currency }) =>
      field === "price" ? `${text} ${currency}` : text.replaceAll("_", " ");
    const expected = (await exportChanges(options)).flatMap(({ spec, data, before, held }) =>
      Object.entries(held ? { price: data.price } : before).map(([field, old]) => [
        data.title,
        spec,
        held ? "price held" : field,
        `${value(field, old, data)} → ${value(field, (held?.data ?? data)[field], data)}`,
      ]),
    );
    expect(expected).toHaveLength(122);
    expect(rows.map((row) => row.slice(0, 4)).sort()).toEqual(expected.sort());
    const moves = rows.slice(0, 61).map((row) => Number.parseFloat(row[4].slice(1)));
    expect(moves).toEqual(moves.toSorted((a, b) => b - a));
    expect(rows.map((row) => row[2]).lastIndexOf("price")).toBe(60);
    expect(await tab.getByRole("status").textContent()).toBe("101–122 of 122 changes");

    await restore({ ...options, spec: "alpha", to: "run-3", now: () => new Date(+now() + 1000) });
    await status({ ...options, html: "public" });
    await tab.reload();
    await visit("changes?q=d-18&site=alpha&kind=price");
    expect((await cells(tab, "tbody tr:not(.run)")).map((row) => row.slice(0, 4).join(" | "))).toEqual([
      "Drill 18 V | alpha | price restored | 90.00 EUR → 95.00 EUR",
      "Drill 18 V | alpha | price | 100.00 EUR → 95.00 EUR",
    ]);
    await visit("changes?q=d-18&kind=retracted");
    expect(await cells(tab, "tbody tr:not(.run)")).toEqual([
      ["Drill 18 V", "alpha", "price retracted", "95.00 EUR → 90.00 EUR", "−5.3%"],
    ]);
    await visit("products");
    expect(await tab.locator(".tile").first().textContent()).toBe("60 price changes in the last run");
  });

  test("a site shows the cause, the line and the command that `status` gives", async () => {
    const { space, report } = await watchedFleet();
    const { tab, visit } = await openPage(space.root);
    await visit("sites");
    expect((await cells(tab, "tbody tr")).map(([name, health]) => [name.split(" ")[0], health])).toEqual(
      report.sites.map(({ name, health }) => [name, health]),
    );
    expect(await tab.locator(".notice").textContent()).toContain("no spec covers 1 row of rival.example");
    const troubled = report.sites.filter(({ trouble }) => trouble);
    expect(troubled.map(({ name }) => name)).toEqual(["refusing", "alpha"]);
    for (const { name, trouble } of troubled) {
      await visit(`site/${name}`);
      const shown = await tab.locator(".trouble :is(h2, .place, .command)").allTextContents();
      expect(shown).toEqual([trouble.cause.replaceAll("`", ""), `${trouble.file}:${trouble.line}`, trouble.next]);
    }
  });

  test("served from a subfolder, it works by keyboard, and its links survive reload and Back", async () => {
    const { space } = await watchedFleet();
    const host = await startShop({
      "*": ({ url }) => ({
        body: readFileSync(join(space.root, url.replace("/prices/", "public/"))),
        headers: { "content-type": url.endsWith(".js") ? "text/javascript" : "text/html" },
      }),
    });
    const { tab, visit, names, requests } = await openPage(new URL(host.url("/prices/")));
    expect(requests).toHaveLength(2);
    const tabTo = async (target) => {
      for (let presses = 0; !(await target.evaluate((element) => element === document.activeElement)); presses++) {
        expect(presses).toBeLessThan(40);
        await tab.keyboard.press("Tab");
      }
    };
    const search = tab.getByRole("searchbox");
    await tabTo(search);
    await tab.keyboard.type("a/b ?#%+");
    await tabTo(tab.getByLabel("Site", { exact: true }));
    await tab.keyboard.press("ArrowDown");
    expect(await names()).toEqual([`${HOSTILE} ${ODD_CODE}`]);
    await tabTo(tab.getByRole("link", { name: HOSTILE }));
    await tab.keyboard.press("Enter");
    await settled(tab);
    await tab.reload();
    await settled(tab);
    expect(await tab.locator("h1").textContent()).toBe(HOSTILE);

    await tab.goBack();
    expect(await names()).toHaveLength(1);
    expect([await search.inputValue(), await tab.getByLabel("Site", { exact: true }).inputValue()]).toEqual([
      "a/b ?#%+",
      "alpha",
    ]);
    await tab.goBack();
    await tab.goBack();
    expect([(await names()).length, await search.inputValue()]).toEqual([50, ""]);

    await tab.getByRole("link", { name: "Item 40", exact: true }).click();
    await settled(tab);
    await tab.goBack();
    await settled(tab);
    expect(await tab.evaluate(() => scrollY)).toBeGreaterThan(1000);

    for (const [hash, text] of [
      ["product/%E0%A4", "No such product"],
      ["site/none", "No such site"],
      ["products?page=99", "101–125 of"],
      ["changes?run=none", "No changes found"],
    ]) {
      await visit(hash);
      expect(await tab.locator("main").textContent()).toContain(text);
    }
  });

  test("a page that is old, or has been written anew, says so", async () => {
    const { space, options } = await watchedFleet();
    const fresh = await openPage(space.root, { time: new Date(dayOf(LAST_DAY + 1)) });
    expect(await fresh.tab.getByRole("alert").count()).toBe(0);
    const old = await openPage(space.root, { time: new Date(dayOf(LAST_DAY + 3)) });
    expect(await old.tab.getByRole("alert").textContent()).toContain("This page is 3 days old");

    await status({ ...options, html: "public" });
    await fresh.visit("changes");
    expect(await fresh.tab.getByRole("alert").textContent()).toContain("reload it");
    expect(fresh.complaints.splice(0)).toEqual([expect.stringContaining("ERR_FILE_NOT_FOUND")]);
  });

  test("a long list is loaded and searched in parts, and damaged state is owned up to", async () => {
    const days = range(5).map((day) => range(4200).map((n) => 100 + day + (n % 7)));
    const { space } = new StoredShop({ records: { each: "main" } }).days(...days);
    space.write({
      "schemas/shop.json": specOf("https://shop.example"),
      "sitespec.yml": "status_page: { chart_days: 2 }",
    });
    await status({ cwd: space.root, html: "public", now });
    const { tab, visit, names, requests } = await openPage(space.root);
    const told = async (hash: string) => visit(hash).then(() => tab.getByRole("status").textContent());
    expect(requests).toHaveLength(2);
    expect(await told("products?page=41")).toBe("2,001–2,050 of 4,200 products");
    expect((await names())[0]).toBe("Product 2000 S2000");
    expect(await told("products?q=999")).toBe("4 products");
    expect(await names()).toEqual([999, 1999, 2999, 3999].map((n) => `Product ${n} S${n}`));
    expect(await told("changes?q=product")).toBe("1–50 of at least 16,000 changes");
    expect(await told("changes?q=s4199")).toBe("5 changes");
    expect(await told("changes?q=s4199&run=run-2")).toBe("1 change");
    await visit("product/id:shop:S6");
    expect((await cells(tab, "details tbody tr")).map(([, , price]) => price)).toEqual(["105.00", "104.00", "103.00"]);
    expect(await tab.locator(".history .hint").textContent()).toContain("has the prices before 2026-01-03");

    const damage = async (start: string) => {
      const file = readdirSync(join(space.root, ".sitespec/sites/shop")).find((name) => name.startsWith(start));
      space.write({ [`.sitespec/sites/shop/${file}`]: "damaged" });
      await status({ cwd: space.root, html: "public", now });
      await tab.reload();
    };
    await damage("history-");
    expect((await cells(tab, ".retailers tbody tr"))[0]).toEqual(
      expect.arrayContaining(["105.00 USD", "its history cannot be read"]),
    );
    await visit("changes");
    expect(await tab.locator(".notice").textContent()).toContain("lacks the changes of shop");
    await damage("records.");
    expect(await told("products")).toBe("No products found");
    expect(await tab.locator(".notice").textContent()).toContain("lacks the prices of shop");
  });

  test("every view passes WCAG AA and fits the screen, on a desk and a phone, light and dark", async () => {
    const { space } = await watchedFleet();
    const backgrounds = new Set();
    for (const [width, colorScheme] of [
      [1280, "light"],
      [900, "dark"],
      [320, "dark"],
      [375, "light"],
    ]) {
      const { tab, visit } = await openPage(space.root, {
        viewport: { width, height: 700 },
        colorScheme,
        time: new Date(dayOf(9)),
      });
      await tab.evaluate(axe.source);
      for (const hash of [
        "products?site=alpha",
        "product/our:d-18",
        "product/our:s-1",
        "changes?site=alpha",
        "sites",
        "site/refusing",
      ]) {
        await visit(hash);
        const faults = await tab.evaluate(async () => {
          const { violations } = await window.axe.run({ runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"] });
          return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
        });
        const pageWidth = await tab.evaluate(() => document.documentElement.scrollWidth);
        expect({ hash, faults, pageWidth }).toEqual({ hash, faults: [], pageWidth: width });
      }
      backgrounds.add(await tab.evaluate(() => getComputedStyle(document.body).backgroundColor));
    }
    expect(backgrounds.size).toBe(2);
  });
});
