import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { monitor } from "../src/commands/monitor.ts";
import { findProgram, isPosix } from "./support/platform.ts";
import { css, specText } from "./support/shop-pages.ts";
import { CLEAN_ENV, CLI, PROJECT, workspace } from "./support/workspace.ts";

const PRODUCTS = [
  ["DR-18", "Cordless Drill", "46.00"],
  ["JS-5", "Jigsaw", "18.50"],
];
/** Each day's prices; none on a day when the shop's pages cannot be read. */
const DAYS = {
  boltbarn: [["52.00", "18.90"], ["52.00", "18.90"], [], ["52.00", "18.40"]],
  toolhaus: [
    ["49.99", "19.00"],
    ["47.99", "19.00"],
    ["47.99", "19.00"],
    ["39.99", "19.00"],
  ],
};
const FIELDS = { sku: css("b"), title: css("h1"), price: css("i", { required: true }), currency: css("i") };
const hasSqlite = findProgram("sqlite3") !== undefined;

const guide = readFileSync(join(PROJECT, "docs/guides/analysts.md"), "utf8");
const blocks = [...guide.matchAll(/^```(\w+)\n(.*?)^```$/gms)].map(([, language, text]) => ({ language, text }));

async function fourDays() {
  const urlOf = (shop, sku) => `https://${shop}.example/p/${sku.toLowerCase()}`;
  const shops = Object.keys(DAYS);
  const rows = shops.flatMap((shop) => PRODUCTS.map(([sku, , own]) => `${urlOf(shop, sku)},${sku},${own}`));
  const space = workspace({
    "sitespec.yml": `watchlist: list.csv\n${blocks.find(({ language }) => language === "yaml").text}`,
    "list.csv": ["URL,Our SKU,Our price", ...rows].join("\n"),
  });
  for (const day of [0, 1, 2, 3]) {
    for (const shop of shops) {
      space.write({ [`schemas/${shop}.json`]: specText([], { site: `${shop}.example`, fields: FIELDS }) });
      for (const [index, [sku, title]] of PRODUCTS.entries()) {
        const price = DAYS[shop][day][index];
        space.write({
          [`fixtures/${shop}/${sku}.html`]: price
            ? `<main><h1>${title}</h1> <p><b>${shop[0].toUpperCase()}${4710 + index}</b></p><p><i>£${price}</i></p></main>`
            : "<p>Back soon</p>",
          [`fixtures/${shop}/${sku}.expected.yml`]: `url: ${urlOf(shop, sku)}`,
        });
      }
    }
    await monitor({
      cwd: space.root,
      stored: true,
      notify: false,
      now: () => new Date(Date.UTC(2026, 10, 2 + day, 4, 23)),
    });
  }
  return (script: string) => {
    const withCommand = `sitespec() { "${process.execPath}" "${CLI}" "$@"; }; exec 2>&1; set -e\n${script}`;
    const { status, stdout } = spawnSync("bash", ["-c", withCommand], {
      cwd: space.root,
      env: CLEAN_ENV,
      encoding: "utf8",
    });
    expect(status, stdout).toBe(0);
    return stdout.replace(/ +$/gm, "");
  };
}

test.for([
  ["sitespec", true],
  ["sqlite3", hasSqlite],
])("the analysts' guide shows what %s prints", async ([program, isThere], { skip }) => {
  skip(!isPosix, "the guide's commands are for a POSIX shell");
  skip(!isThere, `${program} is not installed`);
  const run = await fourDays();
  if (program === "sqlite3") run(blocks.find(({ language }) => language === "sh").text);
  const shown = blocks.filter(({ text }) => text.startsWith(`$ ${program} `)).map(({ text }) => text);
  expect(shown).not.toEqual([]);
  expect(shown).toEqual(shown.map((text) => text.split("\n")[0]).map((line) => `${line}\n${run(line.slice(2))}`));
});
