import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { corpusBytes, corpusPath, hasCorpus } from "./support/corpus.ts";
import { workspace } from "./support/workspace.ts";

const HEAD = 'version: "1.0.0"\nchangelog: ["1.0.0: first rules"]\n';

const CAMERAS = `${HEAD}site: buy.com
fields:
  model: { strategies: [{ type: xpath, selector: "//h1/a/text()" }] }
  manufacturer: { strategies: [{ type: xpath, selector: "//b[starts-with(., 'Manufacturer:')]", pattern: "Manufacturer: ?(.+)" }] }
  price: { strategies: [{ type: css, selector: "#spanMainPrice" }] }
`;

const BOOKS = `${HEAD}site: books.toscrape.com
fields:
  title: { strategies: [{ type: css, selector: ".product_main h1" }] }
  price: { strategies: [{ type: css, selector: ".product_main .price_color" }] }
  currency: { strategies: [{ type: css, selector: ".product_main .price_color" }], validation: { enum: [GBP] } }
  upc: { strategies: [{ type: xpath, selector: "//th[.='UPC']/following-sibling::td" }] }
  availability: { type: text, strategies: [{ type: css, selector: ".product_main .availability" }] }
`;

/** A committed repository of one spec, with a corpus folder's pages and, as expected files, its labels. */
function labelled(spec, folder, toRecord) {
  const labels = Object.entries(JSON.parse(corpusBytes(folder, "ground-truth.json").toString()));
  const pages = labels.map(([id, label]) => {
    const bytes = corpusBytes(folder, `${id}.html.gz`);
    return { name: `${id}.html`, id, bytes, record: toRecord(label, bytes) };
  });
  const files = pages.flatMap(({ name, id, bytes, record }) => [
    [`fixtures/site/${name}`, bytes],
    [`fixtures/site/${id}.expected.yml`, JSON.stringify({ records: [record] })],
  ]);
  return { pages, repository: workspace({ "schemas/site.yml": spec, ...Object.fromEntries(files) }).commit() };
}

async function expectWrongEditCaught({ pages, repository }, from, to, isAffected) {
  expect((await repository.json(["test"])).json).toMatchObject({ diagnostics: [], specs: [{ passed: pages.length }] });
  await repository.edit("schemas/site.yml", from, to).run(["bump", "site", "-m", "a wrong edit"]);
  const { code, json } = await repository.json(["check"]);
  const affected = pages.filter(isAffected).map(({ name }) => name);
  expect(affected.length).toBeGreaterThan(0);
  expect(affected.length).toBeLessThan(pages.length);
  expect([code, json.specs[0].differences.map(({ fixture }) => fixture).sort()]).toEqual([1, affected.sort()]);
}

describe.skipIf(!hasCorpus)("on real pages", () => {
  test("the camera shop's labels are reproduced, and reading its list price is caught where there is one", async () => {
    const shop = labelled(CAMERAS, "swde/camera-buy", ({ model, manufacturer, price }, bytes) => ({
      model: model[0],
      // The labels list each spelling on the page; the spec reads the linked one.
      manufacturer:
        manufacturer.find((name) => bytes.toString().replace(/ +/g, " ").includes(`>${name}</a></b>`)) ??
        manufacturer[0],
      price: price[0] ?? null,
    }));
    const hasOtherListPrice = ({ bytes, record }) => {
      const listPrice = /id="spanMainListPrice"[^>]*>([^<]+)/.exec(bytes.toString("latin1"))?.[1];
      return listPrice !== undefined && listPrice !== record.price;
    };
    await expectWrongEditCaught(shop, "#spanMainPrice", "#spanMainListPrice, #spanMainPrice", hasOtherListPrice);
  });

  test("the book shop's labels are reproduced, and cutting titles at a colon is caught where there is one", async () => {
    const shop = labelled(BOOKS, "toscrape/product", (label) => label);
    await expectWrongEditCaught(shop, 'h1"', 'h1", pattern: "([^:]+)"', ({ record }) => record.title.includes(":"));
  });

  test("the specs of the article on extraction rules load unchanged, and do what it says", async () => {
    const article = readFileSync(corpusPath("../background/extraction-rules.txt"), "utf8");
    const specs = [...article.matchAll(/^# (schemas\/\w+\.yml)\n(?:.+\n)+/gm)].map(([text, path]) => [path, text]);
    const repository = workspace({
      ...Object.fromEntries(specs),
      "a.html":
        '<span class=product-price data-price="49,99"></span><meta itemprop=priceCurrency content=EUR><button class=add-to-cart></button>',
      "b.html":
        '<script type="application/ld+json">{"offers":[{"price":12.5}]}</script><meta itemprop=priceCurrency content=USD>',
    });
    const read = async (...args) => (await repository.json(["extract", ...args])).json.records[0].data;
    expect((await repository.json(["lint"])).json).toMatchObject({
      verdict: "pass",
      specs: ["fragattire", "nordtools"],
    });
    expect(await read("nordtools", "a.html")).toEqual({ price: "49.99", currency: "EUR", availability: "in_stock" });
    expect(await read("nordtools", "b.html")).toEqual({ price: "12.50", currency: "USD", availability: null });
    expect(await read("fragattire", "b.html")).toEqual({ price: "12.50" });
  });
});
