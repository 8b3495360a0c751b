// Each guide is followed from top to bottom. support/guides/reader.ts says how, and how to update their output.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { type Desk, expectTrue, follow, guideText, openDesk } from "./support/guides/reader.ts";
import { boltbarn, ferrum, sawmill, toolhaus, voltbox, workwear } from "./support/guides/shops.ts";
import { BROWSER, findProgram, isPosix } from "./support/platform.ts";
import { PROJECT } from "./support/workspace.ts";

/** The one setting that the guides do not show: a second between requests would make these tests take minutes. */
const NO_PAUSES = "defaults: { source: { min_interval_s: 0 } }\n";

async function openWeb() {
  const shops = { boltbarn: boltbarn(), toolhaus: toolhaus(), keepsCookies: true };
  const desk = await openDesk({
    "boltbarn.example": shops.boltbarn.site,
    "toolhaus.example": shops.toolhaus.site,
    "sawmill.example": sawmill,
    "workwear.example": workwear,
    "voltbox.example": voltbox,
    "ferrum.example": (url, request) => ferrum(url, shops.keepsCookies ? request : { headers: {} }),
    "hooks.example": () => "ok",
  });
  return { desk, shops };
}

type Web = Awaited<ReturnType<typeof openWeb>>;

const layOut = (desk: Desk) => desk.write({ "sitespec.yml": NO_PAUSES, ".gitignore": ".sitespec/\n" }).commit();

async function prepare(desk: Desk, script: string, code = 0) {
  const result = await desk.shell(script);
  expect(result.code, result.output).toBe(code);
}

const draft = (shop: string, slugs: string[]) =>
  `sitespec new ${shop} ${slugs.map((slug) => `https://${shop}.example/p/${slug}`).join(" ")}`;

/** For each guide: prepares what it takes for granted, and gives its scenes. */
const GUIDES: Record<string, (web: Web) => Promise<Record<string, () => unknown>> | Record<string, () => unknown>> = {
  "getting-started": ({ desk, shops }) => ({
    "no pauses": () => desk.edit("sitespec.yml", /$/, NO_PAUSES),
    "the drill goes on sale": () => Object.assign(shops.boltbarn.products.drill, { price: "39.00", was: "52.00" }),
  }),
  "from-a-spreadsheet": () => ({}),
  "whole-catalogue": ({ shops }) => ({
    "boltbarn swaps the vice for a plane"() {
      const { vice, ...others } = shops.boltbarn.products;
      shops.boltbarn.products = { ...others, plane: { ...vice, name: "Block Plane", sku: "BB-4716", price: "28.00" } };
    },
  }),
  variants: () => ({}),
  "javascript-shop": () => ({}),
  "store-or-currency": ({ shops }) => ({
    "ferrum ignores the cookie": () => Object.assign(shops, { keepsCookies: false }),
  }),
  async "changing-a-spec"({ desk }) {
    await prepare(desk, draft("boltbarn", ["drill", "sander", "clamp"]));
    desk.commit();
    return {};
  },
  async analysts({ desk, shops: { boltbarn: bolts, toolhaus: tools } }) {
    const fields = "sku title price currency".replace(/\w+ ?/g, "  $&: { strategies: [{ type: auto }] }\n");
    const rows = ["DR-18,46.00,https://SHOP.example/p/drill", "JS-5,18.50,https://SHOP.example/p/jigsaw"];
    desk.write({ "sitespec.yml": `${NO_PAUSES}watchlist: list.csv\n`, "list.csv": "Our SKU,Our price,URL\n" });
    for (const shop of ["boltbarn", "toolhaus"])
      desk.write({
        [`schemas/${shop}.yml`]: `version: "1.0.0"\nsite: ${shop}.example\nidentity: [sku]\nfields:\n${fields}`,
        "list.csv": `${desk.read("list.csv")}${rows.join("\n").replaceAll("SHOP", shop)}\n`,
      });
    for (const [day, drill, jigsaw] of [
      ["02", "49.99", "18.90"],
      ["03", "47.99", "18.90"],
      ["04", "47.99", undefined],
      ["05", "39.99", "18.40"],
    ]) {
      [tools.products.drill.price, bolts.products.jigsaw.price, bolts.isDown] = [drill, jigsaw, !jigsaw];
      desk.day = `2026-11-${day}`;
      await prepare(desk, "sitespec monitor", jigsaw ? 0 : 1);
    }
    Object.assign(desk.env, { SITESPEC_PRICING_HOOK: "https://hooks.example/pricing" });
    return {};
  },
  async "on-call"({ desk, shops }) {
    const { drill, jigsaw, sander } = shops.toolhaus.products;
    const drafts = [
      draft("toolhaus", Object.keys(shops.toolhaus.products)),
      draft("boltbarn", ["drill", "jigsaw", "sander"]),
    ];
    await prepare(desk, [...drafts, "sitespec monitor"].join(" && "));
    desk.commit();
    return {
      "three prices fall"() {
        drill.price = "4.99";
        Object.assign(jigsaw, { price: "5.00", was: "19.00" });
        Object.assign(sander, { price: "9.00", was: undefined });
      },
      "the drill's price is corrected": () => Object.assign(drill, { price: "47.99" }),
      "boltbarn refuses us": () => Object.assign(shops.boltbarn, { isDown: true }),
      "boltbarn is back, and toolhaus is redesigned"() {
        shops.boltbarn.isDown = false;
        shops.toolhaus.isRedesigned = true;
      },
    };
  },
};
const CANNOT_RUN = { "javascript-shop": !BROWSER, analysts: !findProgram("sqlite3") };

test("every guide is followed, here or in running.test.ts", () => {
  const followed = [...Object.keys(GUIDES), "running"].map((name) => `${name}.md`);
  expect(readdirSync(join(PROJECT, "docs/guides")).sort()).toEqual(followed.sort());
});

describe.skipIf(!isPosix)("in a shell", () => {
  test.for(Object.keys(GUIDES))("%s shows what its commands print", async (name, { skip }) => {
    skip(CANNOT_RUN[name] ?? false, "it needs a program that is not installed");
    const web = await openWeb();
    if (name !== "getting-started") layOut(web.desk);
    await expectTrue(name, web.desk, await GUIDES[name](web));
  });

  test("the concepts page shows what its commands print", async () => expectTrue("../concepts", await openDesk()));

  test("on call's repair also mends a site that the redesign has blocked", async () => {
    const { desk, shops } = await openWeb();
    layOut(desk);
    await prepare(desk, draft("toolhaus", ["drill", "jigsaw", "sander"]));
    desk.edit("schemas/toolhaus.yml", "      - { type: auto }\n", "").commit();
    shops.toolhaus.isRedesigned = true;
    await prepare(desk, "sitespec monitor", 1);
    expect(await desk.shell("sitespec repair toolhaus --from-drift --write && sitespec check")).toEqual({
      code: 0,
      output: expect.stringMatching(/^\+.*\.pdp-price.*^PASS/ms),
    });
  });

  test("a guide with a wrong price is found out", async () => {
    const { desk } = await openWeb();
    layOut(desk);
    const [right] = guideText("variants").split("## 3.");
    const wrong = right.replace(/\d\d\.00 GBP/, "58.00 GBP");
    expect(wrong).not.toBe(right);
    expect(await follow(wrong, desk)).toBe(right);
  });

  test.for([
    ["a command that fails", "```sh\nfalse\ntrue\n```"],
    ["a patch that does not fit", "<!-- patch: a.txt -->\n```diff\n-b\n+c\n```"],
    ["a scene that nobody plays", "<!-- scene: a sale -->"],
    ["a misspelt direction", "<!-- wirte: a.txt -->\n```text\nb\n```"],
  ])("so is one with %s", async ([, text]) => {
    const desk = await openDesk();
    desk.write({ "a.txt": "a\n" });
    await expect(follow(text, desk)).rejects.toThrow();
  });
});
