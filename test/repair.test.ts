import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { proposeRepair, repair } from "../src/commands/repair.ts";
import { openRepository } from "../src/repo/open.ts";
import { fixture, fixtures, htmlPage, jsonLd, listing, newLayout, oldLayout, TOOLS, urlOf } from "./support/layouts.ts";
import { workspace } from "./support/workspace.ts";

const SPEC = `# The shop.
version: "1.0.0"
site: shop.example
locale: en-GB
page:
  require: ["main.product"]
fields:
  name:
    strategies:
      - { type: css, selector: "h1.title" }
  price:
    required: true
    strategies:
      # What the page shows.
      - { type: css, selector: ".price" }
      - { type: ld+json, path: offers.price }
`;
const OLD = fixtures("old-", (tool) => [oldLayout(tool), { url: urlOf(tool), records: [{ price: tool.price }] }]);
const AMOUNT = expect.stringMatching(/^\.pdp \.(amount|box)/);
const raised = (tool, by) => ({ ...tool, price: (Number(tool.price) + by).toFixed(2) });

async function mend(files) {
  const repository = workspace({ "schemas/shop.yml": SPEC, ...OLD, ...files });
  const report = await repair({ cwd: repository.root, spec: "shop", write: true });
  const price = report.repairs.find(({ part }) => part === "price");
  return { repository, report, price, spec: parse(repository.read("schemas/shop.yml")) };
}

describe("evidence", () => {
  test.each([
    ["expected", (tool) => [newLayout(raised(tool, 1)), { records: [{ price: raised(tool, 1).price }] }]],
    ["fallback", (tool) => [newLayout(tool, { head: jsonLd(tool) })]],
    ["last_good", (tool, index) => [newLayout(raised(tool, index % 2)), { url: urlOf(tool) }]],
    ["verified", (tool) => [newLayout(raised(tool, 1))]],
  ])("%s mends the price and the marker, and nothing else", async (evidence, page) => {
    const { report, price, spec } = await mend(fixtures("new-", page));
    expect(price).toMatchObject({ evidence, strategy: { selector: AMOUNT } });
    expect(report).toMatchObject({
      repairs: [{ part: "price" }, { part: "page.require" }],
      abstentions: [],
      unmended: [],
    });
    expect(spec.fields.price.strategies.map(({ selector }) => selector)).toEqual([AMOUNT, ".price", undefined]);
  });
});

describe("the fixtures of a layout that an earlier repair left to a fallback", () => {
  const NEW = fixtures("new-", (tool) => [newLayout(tool), { url: urlOf(tool), records: [{ price: tool.price }] }]);

  const PRIMARY = '{ type: css, selector: ".price" }';
  const unstated = (prefix, layout) => fixtures(prefix, (tool) => [layout(tool), { url: urlOf(tool) }]);

  test.each([
    ["with stated values", {}],
    ["without stated values", unstated("old-", oldLayout)],
    [
      "for a rule of another type",
      { "schemas/shop.yml": SPEC.replace(PRIMARY, `{ type: xpath, selector: "//*[@class='price']" }`) },
    ],
    [
      "for data that the shop has dropped",
      {
        "schemas/shop.yml": SPEC.replace(`      - ${PRIMARY}\n`, ""),
        ...fixtures("old-", (tool) => [oldLayout(tool, jsonLd(tool)), { records: [{ price: tool.price }] }]),
      },
    ],
  ])("are not repaired back, %s", async (_name, files) => {
    const { repository, price } = await mend({ ...NEW, ...files });
    expect(price.strategy.selector).toEqual(AMOUNT);
    expect(await repair({ cwd: repository.root, spec: "shop" })).toMatchObject({ repairs: [], abstentions: [] });
  });

  test("do not hide the next redesign, which only the spec's own fallback reads", async () => {
    const { repository } = await mend(NEW);
    const newest = (tool) => newLayout(tool, { head: jsonLd(tool) }).replace(/"(box|amount)"/g, '"new-$1"');
    repository.write(fixtures("newest-", (tool) => [newest(tool), { records: [{ price: tool.price }] }]));
    expect((await repair({ cwd: repository.root, spec: "shop" })).repairs).toMatchObject([
      { part: "price", pages: TOOLS.map(({ slug }) => `newest-${slug}.html`).sort() },
    ]);
  });

  test("do not unseat the price's primary when another field breaks", async () => {
    const spec = SPEC.replace('{ type: css, selector: ".price" }', `{ type: xpath, selector: "//*[@class='price']" }`);
    const { repository } = await mend({ ...NEW, "schemas/shop.yml": spec });
    repository.write(
      fixtures("newest-", (tool) => [newLayout(tool).replace('"title"', '"name"'), { url: urlOf(tool) }]),
    );
    expect((await repair({ cwd: repository.root, spec: "shop" })).repairs).toMatchObject([{ part: "name" }]);
  });
});

test("pages that lack a required text, as another store's do, are not let in", async () => {
  const spec = SPEC.replace('"main.product"', '"main.product", "footer:contains(Shop Ltd)"');
  const elsewhere = (tool) => [newLayout(raised(tool, 1)).replace("Shop Ltd", "Outlet"), { url: urlOf(tool) }];
  const { report, repository } = await mend({ "schemas/shop.yml": spec, ...fixtures("new-", elsewhere) });
  expect(report).toMatchObject({ repairs: [], abstentions: [{ part: "page.require" }] });
  expect(repository.read("schemas/shop.yml")).toBe(spec);

  const redesigned = await mend({ "schemas/shop.yml": spec, ...fixtures("new-", (tool) => [newLayout(tool)]) });
  expect(redesigned.report).toMatchObject({ abstentions: [], unmended: [] });
  expect(redesigned.spec.page.require[1]).toBe("footer:contains(Shop Ltd)");
});

test.each([
  ["[data-store=dublin]", 'data-store="dublin"', 'data-store="london"', ""],
  [
    ".dublin",
    'class="dublin"',
    'class="london"',
    'source: { urls: ["https://shop.example/"], headers: { Cookie: "s=1" } }\n',
  ],
])("pages of the same layout that lack the store's marker %s are not let in", async (marker, own, other, source) => {
  const spec = SPEC.replace('"main.product"', `"main.product", "${marker}"`) + source;
  const inStore = (store) => (tool) => [
    oldLayout(tool).replace("<footer", `<i ${store}></i><footer`),
    { url: urlOf(tool) },
  ];
  const files = { ...fixtures("old-", inStore(own)), ...fixtures("new-", inStore(other)) };
  const { report } = await mend({ "schemas/shop.yml": spec, ...files });
  expect(report).toMatchObject({ repairs: [], abstentions: [{ part: "page.require" }] });
});

describe("a list price is never taken for the price", () => {
  const onSale = (tag) => (tool) => {
    const prices = `<${tag} class="one">£${tool.price}</${tag}><span class="two">£${raised(tool, -5).price}</span>`;
    return [newLayout(tool, { prices }), { url: urlOf(tool) }];
  };

  test("where the last good price is now struck through", async () => {
    const { report } = await mend(fixtures("new-", onSale("del")));
    expect(report).toMatchObject({
      repairs: [{ evidence: "verified", strategy: { selector: expect.stringMatching(/\.(box|two)/) } }, {}],
      unmended: [],
    });
  });

  test("where it now stands unmarked beside a lower one", async () => {
    const { report, price } = await mend(fixtures("new-", onSale("span")));
    expect(price).toBeUndefined();
    const shown = report.abstentions
      .find(({ part }) => part === "price")
      ?.candidates.map(({ values }) => values[0].value);
    expect(shown).toEqual(expect.arrayContaining(["12.75", "7.75"]));
  });

  test("until an expected file settles it", async () => {
    const stated = { "fixtures/shop/new-saw.expected.yml": "records: [{ price: 19.50 }]" };
    const { price } = await mend({ ...fixtures("new-", onSale("span")), ...stated });
    expect(price?.strategy?.selector).toBe(".pdp .two");
  });

  test("nor the price for the list price, once a sale has ended", async () => {
    const { report } = await mend({
      "schemas/shop.yml": `${SPEC}  list_price:\n    strategies: [{ type: css, selector: del }]\n`,
      ...fixture("old-saw", oldLayout(TOOLS[1]).replace("<span class", "<del>£30.00</del><span class"), {
        url: urlOf(TOOLS[1]),
      }),
      ...fixture("new-saw", oldLayout({ ...TOOLS[1], price: "30.00" }), { url: urlOf(TOOLS[1]) }),
    });
    expect(report).toMatchObject({ repairs: [], abstentions: [], unmended: [] });
  });
});

test("an error page mends nothing", async () => {
  const page = htmlPage(
    '<main class="oops"><h1>Something went wrong</h1><p>Gift cards from</p><span>£10.00</span></main>',
  );
  const { report, repository } = await mend(fixture("lost", page, { url: urlOf(TOOLS[0]) }));
  expect(report).toMatchObject({ repairs: [], unmended: [{ fixture: "lost.html" }] });
  expect(repository.read("schemas/shop.yml")).toBe(SPEC);
});

test("a price that verification disputes is not cut out of the box around it", async () => {
  const page = ({ name, price }) =>
    `<main class="product"><div class="box"><h1 class="title">${name}</h1><div class="menu">£${price}</div><p>Model 7</p><button>Add to cart</button></div></main>`;
  const { price, report } = await mend(fixtures("new-", (tool) => [page(tool), { url: urlOf(tool) }]));
  expect([price, report.abstentions[0]?.part]).toEqual([undefined, "price"]);
});

test("a fallback that covers one odd page is left alone", async () => {
  const odd = oldLayout(TOOLS[0], jsonLd(TOOLS[0])).replace(/<span class="price">.*?<\/span>/, "");
  const { report } = await mend({ ...fixtures("more-", (tool) => [oldLayout(tool)]), ...fixture("odd", odd) });
  expect(report).toMatchObject({ repairs: [], abstentions: [], unmended: [] });
});

test("nor does it become a primary beside a repair, which would silence the next alert", async () => {
  const odd = oldLayout(TOOLS[0], jsonLd(TOOLS[0])).replace(/<span class="price">.*?<\/span>/, "");
  const renamed = (tool) => [oldLayout(tool, jsonLd(tool)).replace('class="price"', 'class="amount"')];
  const { spec } = await mend({ ...fixtures("new-", renamed), ...fixture("odd", odd) });
  expect(spec.fields.price.strategies).toEqual([
    { type: "css", selector: ".amount" },
    { type: "css", selector: ".price" },
    { type: "ld+json", path: "offers.price" },
  ]);
});

test.each(["\n", "\r\n"])("the output is a patch that git applies and the check passes, with %j", async (newline) => {
  const repository = workspace({ "schemas/shop.yml": SPEC.replaceAll("\n", newline), ...OLD }).commit();
  repository.write(fixtures("new-", (tool) => [newLayout(tool), { url: urlOf(tool) }]));
  const { code, stdout } = await repository.run(["repair", "shop"]);
  expect([code, repository.git("diff")]).toEqual([0, ""]);
  repository.write({ "repair.patch": stdout }).git("apply", "repair.patch");
  const text = repository.read("schemas/shop.yml");
  expect(text).toContain(`      # What the page shows.${newline}      - { type: css, selector: ".price" }`);
  expect(parse(text)).toMatchObject({ version: "1.1.0", changelog: [expect.stringMatching(/^1\.1\.0: repair price/)] });
  expect((await repository.json(["check", "--base", "main"])).json.verdict).toBe("pass");
});

test("an inherited field is overridden in the twin's own file", async () => {
  const { repository, report, spec } = await mend({
    "schemas/base.yml": SPEC,
    "schemas/shop.yml": 'version: "1.0.0"\nsite: shop.example\nextends: base\n',
    ...fixtures("new-", (tool) => [newLayout(tool), { url: urlOf(tool) }]),
  });
  expect(report.unmended).toEqual([]);
  expect(spec.fields).toMatchObject({ price: { required: true, strategies: [{ selector: AMOUNT }, {}, {}] } });
  expect(repository.read("schemas/base.yml")).toBe(SPEC);
});

test("a listing's `records.each`, fields and `next` are mended together", async () => {
  const url = "https://shop.example/tools";
  const { report, spec } = await mend({
    "schemas/shop.yml": `version: "1.0.0"
site: shop.example
records: { each: .card }
fields:
  url: { strategies: [{ type: css, selector: h2 a, attribute: href }] }
  price: { required: true, strategies: [{ type: css, selector: .cost }] }
source: { urls: ["${url}"], next: { selector: a.next } }
`,
    ...fixtures("old-", () => ["<p>moved</p>", { retired: true }]),
    ...fixture("before", listing(TOOLS, ["results", "card", "cost", "next"], "?page=2"), { url }),
    ...fixture(
      "after",
      listing(
        TOOLS.map((tool, index) => raised(tool, index % 2)).reverse(),
        ["grid", "tile", "amount", "onward"],
        "?page=2",
      ),
      { url },
    ),
  });
  expect(report.unmended).toEqual([]);
  expect(spec.records.each).toBe(".tile, .card");
  expect(spec.fields.price.strategies[0].selector).toBe(".amount:not(del *)");
  expect(spec.source.next.selector).toMatch(/.+, a\.next$/);
});

test("live pages and published records give a proposal with its fixtures, and nothing is written", async () => {
  const repository = workspace({ "schemas/shop.yml": SPEC, ...OLD }).commit();
  const tool = { slug: "file", name: "Rasp", price: "7.20", sku: "R-1" };
  const proposal = await proposeRepair(openRepository(repository.root), "shop", {
    pages: [{ source: urlOf(tool), url: urlOf(tool), bytes: Buffer.from(newLayout(tool)) }],
    lastGood: [{ id: urlOf(tool), url: urlOf(tool), data: { price: "7.20" } }],
  });
  expect(proposal.repairs[0]).toMatchObject({ part: "price", evidence: "last_good" });
  expect(proposal.fixtures.map(({ path }) => path)).toEqual([
    "fixtures/shop/p-file.html",
    "fixtures/shop/p-file.expected.yml",
  ]);
  expect(repository.git("status", "--porcelain")).toBe("");
});

test("`source.follow` gains the new layout's links", async () => {
  const url = "https://shop.example/tools";
  const { report, spec } = await mend({
    "schemas/shop.yml": `${SPEC}source: { urls: ["${url}"], follow: { selector: ".card a" } }\n`,
    ...fixture("before", listing(TOOLS, ["results", "card", "cost"]), { url, follow: TOOLS.map(urlOf) }),
    ...fixture("after", listing(TOOLS, ["grid", "tile", "amount"]), { url, listing: true }),
  });
  expect(report).toMatchObject({ repairs: [{ part: "source.follow", pages: ["after.html"] }], unmended: [] });
  expect(spec.source.follow.selector).toMatch(/^\.tile .*a, \.card a$/);
});

test.each([
  [[newLayout], undefined],
  [[newLayout, oldLayout], true],
])("the old primary stays one only while a live page needs it (%#)", async (layouts, primary) => {
  const repository = workspace({ "schemas/shop.yml": SPEC, ...OLD });
  const pages = layouts.map((layout, index) => {
    const url = urlOf(TOOLS[index]);
    return { source: url, url, bytes: Buffer.from(`${layout(TOOLS[index])}<!-- live -->`) };
  });
  const { specText = "" } = await proposeRepair(openRepository(repository.root), "shop", { pages });
  const [first, second] = parse(specText).fields.price.strategies;
  expect([first.selector, second.selector, second.primary]).toEqual([AMOUNT, ".price", primary]);
});

describe("where the old selector now matches an instalment", () => {
  const page = (tool) => {
    const prices = `<b class="amount">£${tool.price}</b><p>4 payments of <b class="price">£${(tool.price / 4).toFixed(2)}</b></p>`;
    return [newLayout(tool, { prices }), { url: urlOf(tool) }];
  };

  test.each([TOOLS.length, 1])("the price that the page shows mends it, on %i pages", async (count) => {
    const { price } = await mend(fixtures("new-", page, TOOLS.slice(0, count)));
    expect(price).toMatchObject({ evidence: "last_good", strategy: { selector: AMOUNT } });
  });
});

test("a delivery fee does not stand in for a price that scripts fill in", async () => {
  const prices = '<span class="amount"></span><span class="extra">£4.00</span>';
  const { price } = await mend(fixture("new", newLayout(TOOLS[0], { prices }), { url: urlOf(TOOLS[0]) }));
  expect(price).toBeUndefined();
});

test("among many large pages, the one that a repair would harm is found and spared", async () => {
  const old = Array.from({ length: 12 }, (_, index) => {
    const extra = index === 4 ? '<i class="amount">£1.00</i>' : "";
    return fixture(`large-${index + 10}`, `${oldLayout(TOOLS[0])}${extra}<!--${"-x".repeat(400_000)}-->`);
  });
  const fresh = fixtures("new-", (tool) => [newLayout(tool), { url: urlOf(tool) }]);
  const { report, price } = await mend(Object.assign(fresh, ...old));
  expect(report).toMatchObject({ abstentions: [], unmended: [] });
  expect(price?.strategy?.selector).toMatch(/.\.amount/);
});

test("a spec of variants is surveyed on pages of products that have none", async () => {
  const spec = `${SPEC.split("fields:")[0]}records: { each: { type: auto } }
fields:
  price: { required: true, strategies: [{ type: auto }] }
`;
  const { report } = await mend({ "schemas/shop.yml": spec });
  expect(report).toMatchObject({ pages: TOOLS.length, repairs: [], abstentions: [], unmended: [] });
});

test("a spec of variants gains the new layout's marker", async () => {
  const spec = `${SPEC.split("fields:")[0]}records: { each: { type: auto } }
fields:
  price: { required: true, strategies: [{ type: auto }] }
`;
  const { report } = await mend({ "schemas/shop.yml": spec, ...fixtures("new-", (tool) => [newLayout(tool)]) });
  expect(report).toMatchObject({ repairs: [{ part: "page.require" }], abstentions: [], unmended: [] });
});

test("a marker that was renamed gains its new name, not a tag that any page has", async () => {
  const renamed = (tool) => [
    oldLayout(tool).replace('<main class="product"', '<main class="neu"').replace(' class="title"', ""),
  ];
  const spec = SPEC.replace("h1.title", "h1");
  const repaired = await mend({ "schemas/shop.yml": spec, ...fixtures("new-", renamed) });
  expect(repaired.spec.page.require).toEqual([expect.stringMatching(/\.neu, main\.product$/)]);
});
