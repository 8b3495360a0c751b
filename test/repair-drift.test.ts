import { expect, test } from "vitest";
import { newSpec } from "../src/commands/new.ts";
import { repair } from "../src/commands/repair.ts";
import { monitored, onDay } from "./support/monitoring.ts";
import { ITEMS, onSale, twinShop } from "./support/platform-twins.ts";

const CATALOGUE = [...ITEMS.slice(0, 4), onSale(ITEMS[4]), { ...ITEMS[5], soldOut: true }];
const MAGENTO = twinShop("magento");
const pathOf = (item) => new URL(MAGENTO.urlOf(item)).pathname;

/** The same catalogue at the same addresses, on one page. */
function routesOf(platform) {
  const shop = twinShop(platform);
  const moved = (html) =>
    CATALOGUE.reduce(
      (text, item) => text.replaceAll(shop.urlOf(item).replace("https://twin.example", ""), pathOf(item)),
      html,
    );
  const products = CATALOGUE.map((item) => [pathOf(item), moved(shop.product(item).html)]);
  return { "/tools": moved(shop.listing(CATALOGUE, 3).html), ...Object.fromEntries(products) };
}

async function followedShop() {
  const site = await monitored(routesOf("magento"));
  site.edit("sitespec.yml", /$/, "defaults: { source: { min_interval_s: 0 } }\n");
  await newSpec({
    cwd: site.root,
    name: "twin",
    urls: ["/tools", pathOf(ITEMS[0]), pathOf(CATALOGUE[4])].map(site.shop.url),
  });
  let day = 0;
  const run = async (routes = {}) => {
    Object.assign(site.routes, routes);
    return site.monitor({ specs: ["twin"], ...onDay(++day) });
  };
  await run();
  return { site, run, mend: () => repair({ cwd: site.root, spec: "twin", fromDrift: true, write: true }) };
}

test("under `follow`, one repair mends the listing and the product pages, with their sales and sell-outs", async () => {
  const { site, run, mend } = await followedShop();
  expect(await run(routesOf("salesforce"))).toMatchObject({ decision: "blocked", counts: { pages: 1 } });
  const report = await mend();
  expect(report).toMatchObject({ abstentions: [], unmended: [] });
  expect(report.repairs.map(({ part }) => part)).toEqual(
    expect.arrayContaining(["source.follow", "price", "list_price"]),
  );

  expect(await run()).toMatchObject({ decision: "published", counts: { accepted: 6, new: 0, changed: 0 } });
  expect((await site.run(["test", "twin"])).code).toBe(0);
});

test("pages of an incident that is over are left out", async () => {
  const { run, mend } = await followedShop();
  const closed =
    '<main><div class="product product-info-main"><h1 class="page-title">Please log in to see our prices</h1></div></main>';
  await run(Object.fromEntries(CATALOGUE.map((item) => [pathOf(item), closed])));
  expect((await mend()).unmended).toMatchObject([{ reason: expect.stringContaining("required") }]);

  await run(routesOf("magento"));
  expect(await mend()).toMatchObject({ pages: 3, repairs: [], abstentions: [], unmended: [] });
});
