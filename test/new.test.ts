import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { newSpec } from "../src/commands/new.ts";
import { fixture, fixtures, htmlPage, jsonLd, listing, oldLayout, TOOLS, urlOf } from "./support/layouts.ts";
import { startShop } from "./support/shop-server.ts";
import { workspace } from "./support/workspace.ts";

const CLASSES = ["results", "card", "cost", "next"];

async function draft(files, options = {}) {
  const repository = workspace(files);
  const report = await newSpec({ cwd: repository.root, name: "shop", ...options });
  return { repository, report, spec: parse(repository.read("schemas/shop.yml")) };
}

describe("from expected files", () => {
  const stated = (page) =>
    fixtures("", (tool) => [
      page(tool),
      { url: urlOf(tool), records: [{ name: tool.name, price: tool.price, sku: tool.sku }] },
    ]);

  test("writes a spec that passes lint and test, with fallbacks of other kinds", async () => {
    const { repository, spec } = await draft(stated((tool) => oldLayout(tool, jsonLd(tool))));
    expect(spec).toMatchObject({ site: "shop.example", locale: "en-GB", page: { require: [".product"] } });
    expect(spec.fields.price).toMatchObject({ required: true, validation: { min: 0.01, max: 100000 } });
    expect(spec.fields.price.strategies).toEqual([
      { type: "ld+json", path: "offers.price" },
      { type: "css", selector: ".product .price:not(del *)" },
      { type: "auto" },
    ]);
    expect(spec.fields.sku.strategies[0].selector).toBe("//th[normalize-space()='Code']/following-sibling::td[1]");
    expect((await repository.run(["lint"])).stdout).toContain("no problems");
    expect((await repository.run(["test"])).code).toBe(0);
  });

  test("spells neither generated names nor values into a selector", async () => {
    const page = ({ name, price, sku }) =>
      htmlPage(`<main><h1 class="css-1x9fk2a">${name}</h1><p class="sc-bdVaJa Price_now__a81Xz">£${price}</p>
        <i id="${sku}" class="jsx-2211">Item no: ${sku}</i></main>`);
    const { spec, report } = await draft(stated(page));
    expect(report.failing).toEqual([]);
    expect(spec.fields.price.strategies[0].selector).toContain('[class*="Price_now__"]');
    expect(JSON.stringify(spec.fields)).not.toMatch(/1x9fk2a|bdVaJa|a81Xz|2211|D-1001/);
  });

  test("reads cents and flags from embedded state", async () => {
    const files = fixtures("", (tool, index) => [
      htmlPage(
        `<script>window.STATE = {"item":{"priceCents":${Math.round(tool.price * 100)},"available":${index > 0}}};</script>`,
      ),
      { records: [{ price: tool.price, availability: index > 0 ? "in_stock" : "out_of_stock" }] },
    ]);
    const { spec, report } = await draft(files);
    expect(spec.fields.price.strategies[0]).toEqual({
      type: "json",
      variable: "STATE",
      path: "$.item.priceCents",
      scale: 0.01,
    });
    expect(report.failing).toEqual([]);
  });

  test("takes the sale price and the regular one from their own elements", async () => {
    const files = fixtures("", (tool, index) => [
      htmlPage(
        index % 2
          ? `<del class="was">£999.00</del><b class="sale-price">£${tool.price}</b>`
          : `<p class="price">£${tool.price}</p>`,
      ),
      { records: [{ price: tool.price, list_price: index % 2 ? "999.00" : null }] },
    ]);
    const { report } = await draft(files);
    expect([report.missing, report.failing]).toEqual([[], []]);
  });

  test("never reads the whole part of a price without its fraction", async () => {
    const page = (cents) => htmlPage(`<p class="box">£<span class="price">3</span><sup>${cents}</sup></p>`);
    const { report } = await draft({ ...fixture("a", page("00"), { records: [{ price: "3.00" }] }) });
    expect(report.fields[0].strategies.map(({ strategy }) => strategy.selector)).toEqual([
      ".box:not(del *)",
      undefined,
    ]);
  });

  test("says what it could not find, and exits with 1", async () => {
    const repository = workspace(fixture("a", oldLayout(TOOLS[0]), { records: [{ price: "49.99", colour: "Teal" }] }));
    const { code, stdout } = await repository.run(["new", "shop"]);
    expect(code).toBe(1);
    expect(stdout).toMatch(/primary +reads 1\/1 +agrees 1\/1 +css \.product \.price/);
    expect(stdout).toContain("not found colour");
  });
});

describe("from --example", () => {
  const job = (title, salary) =>
    htmlPage(`<h1>${title}</h1><dl><dt>Team</dt><dd>Tools</dd><dt>Hours</dt><dd>${salary}</dd></dl>`);
  const jobs = { ...fixture("a", job("Joiner", 38)), ...fixture("b", job("Turner", 20)) };

  test("finds any field on whichever page shows the value", async () => {
    const { spec, report } = await draft(jobs, { examples: ["role=Turner", "hours=20"] });
    expect(Object.keys(spec.fields)).toEqual(["role", "hours"]);
    expect(spec.fields.hours.type).toBe("integer");
    expect(Object.values(report.samples[0].data).map(String)).toEqual(["Joiner", "38"]);
  });

  test("reads an amount as the page writes it, whatever the page's `lang`", async () => {
    const page = htmlPage('<h1>Fräse</h1><p class="preis">1.299,00 €</p><p>Versand 4,90 €</p><p>Zubehör 19,90 €</p>');
    const { report } = await draft(fixture("a", page), { examples: ["price=1.299,00"] });
    expect(report.samples[0].data.price).toBe("1299.00");
    expect(report.locale).not.toBe("en-GB");
  });

  test.each([
    [{ examples: ["role=Welder"] }, "example-not-found"],
    [{ examples: ["role"] }, "invalid-example"],
    [{ name: "../shop" }, "invalid-name"],
    [{ name: "aux" }, "invalid-name"],
    [{ name: "Con.de" }, "invalid-name"],
    [{ name: "other" }, "no-pages"],
    [{ urls: ["shop.example/p"] }, "invalid-url"],
  ])("refuses %j and writes nothing", async (options, code) => {
    const { root } = workspace(jobs);
    await expect(newSpec({ cwd: root, name: "shop", ...options })).rejects.toMatchObject({ diagnostics: [{ code }] });
    expect(existsSync(join(root, "schemas"))).toBe(false);
  });
});

test("a listing gets `records.each`, `identity` and `next`", async () => {
  const { spec, report } = await draft({
    ...fixture("1", listing(TOOLS.slice(0, 2), CLASSES, "/tools?page=2"), { url: "https://shop.example/tools" }),
    ...fixture("2", listing(TOOLS.slice(2), CLASSES), { url: "https://shop.example/tools?page=2" }),
  });
  expect(spec).toMatchObject({
    records: { each: ".results > .card" },
    identity: ["url"],
    source: { next: { selector: ".pager .next" } },
  });
  expect(report.fields.find(({ name }) => name === "price")?.strategies[0]).toMatchObject({ reads: 4, right: 4 });
});

test("with `variants`, a fallback is counted on each record that it can read, though it wins none", async () => {
  const page = (tool) => {
    const offers = ["S", "L"].map((size) => ({ sku: `${tool.sku}-${size}`, price: tool.price, priceCurrency: "GBP" }));
    const product = { "@type": "Product", name: tool.name, brand: "Acme", offers };
    const brand = '<p>Brand: <span class="brand">Acme</span></p>';
    const data = `<script type="application/ld+json">${JSON.stringify(product)}</script>`;
    return htmlPage(`${data}<main><h1>${tool.name}</h1>${brand}<p class="price">£${tool.price}</p></main>`);
  };
  const files = fixtures("", (tool) => [page(tool), { url: urlOf(tool) }]);
  const { report } = await draft(files, { variants: true, examples: ["brand=Acme"] });
  const reads = report.fields.find(({ name }) => name === "brand").strategies.map((one) => one.reads);
  expect(reads.length).toBeGreaterThan(1);
  expect(new Set(reads)).toEqual(new Set([2 * TOOLS.length]));
});

test("URLs are fetched and archived, a wall is not, and nothing is overwritten", async () => {
  const wall =
    '<title>Just a moment...</title><div id="challenge-running"></div><script src="/cdn-cgi/challenge-platform/x"></script>';
  const shop = await startShop({ "/drill": oldLayout(TOOLS[0], jsonLd(TOOLS[0])), "/wall": wall });
  const repository = workspace();
  const { json } = await repository.json(["new", "shop", shop.url("/drill"), shop.url("/wall")]);
  expect(json).toMatchObject({ archived: ["drill.html"], unused: [{ page: shop.url("/wall") }] });
  expect(parse(repository.read("fixtures/shop/drill.expected.yml")).records).toMatchObject([
    { price: "49.99", currency: "GBP" },
  ]);

  const written = repository.read("schemas/shop.yml");
  const again = await repository.run(["new", "shop", shop.url("/drill")]);
  expect([again.code, again.stderr]).toEqual([2, expect.stringContaining("already exists")]);
  expect(repository.read("schemas/shop.yml")).toBe(written);
});

test("says what to do about a currency that the pages leave open, and gives editors the schema", async () => {
  const shop = await startShop({ "/drill": '<main><h1>Drill</h1><p class="price">$49.99</p></main>' });
  const repository = workspace({ "schemas/meta/spec.schema.json": "{}" });
  const { code, stdout, stderr } = await repository.run(["new", "shop", shop.url("/drill")]);
  expect([code, stderr]).toEqual([0, `fetching ${shop.url("/drill")}\n`]);
  expect(stdout).toMatch(
    /drill\n +title +Drill\n +price +49.99\n.*currency-unknown.*type: const.*sitespec capture shop/s,
  );
  expect(repository.read("schemas/shop.yml")).toMatch(/^# yaml-language-server: \$schema=meta\/spec.schema.json\n/);
});

test("among many large pages, the one on which a fallback reads another price is found", async () => {
  const pages = Array.from({ length: 12 }, (_, index) => {
    const tool = TOOLS[index % TOOLS.length];
    const declared = jsonLd(index === 4 ? { ...tool, price: "99.00" } : tool);
    return fixture(`large-${index + 10}`, `${oldLayout(tool, declared)}<!--${"-x".repeat(400_000)}-->`, {
      url: `${urlOf(tool)}-${index}`,
      records: [{ price: tool.price }],
    });
  });
  const { spec, report } = await draft(Object.assign({}, ...pages));
  expect(report).toMatchObject({ pages: 12, failing: [] });
  expect(spec.fields.price.strategies.map(({ type }) => type)).not.toContain("ld+json");
  expect(spec.source.urls).toHaveLength(12);
});

test("a sold-out notice that every page holds, shown or not, is not taken for a sign", async () => {
  const page = (title, style) =>
    htmlPage(`<main><h1>${title}</h1><p class="price">£10.00</p><p class="out-of-stock" style="${style}"></p></main>`);
  const { spec } = await draft({
    "fixtures/shop/a.html": page("Saw", ""),
    "fixtures/shop/a.expected.yml": "records: [{ price: 10, availability: out_of_stock }]",
    "fixtures/shop/b.html": page("Axe", "display:none"),
    "fixtures/shop/b.expected.yml": "records: [{ price: 10 }]",
  });
  expect(spec.fields.price).toBeDefined();
  expect(JSON.stringify(spec.fields.availability ?? {})).not.toContain("present_means");
});
