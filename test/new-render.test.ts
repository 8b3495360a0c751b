import { expect, test } from "vitest";
import { newSpec } from "../src/commands/new.ts";
import { voltbox } from "./support/guides/shops.ts";
import { BROWSER } from "./support/platform.ts";
import { startShop } from "./support/shop-server.ts";
import { workspace } from "./support/workspace.ts";

// test/guides.test.ts follows a draft that succeeds.
async function draft(options) {
  const shop = await startShop({
    "*": ({ url }) => voltbox(new URL(url, "https://voltbox.example")) ?? { status: 404 },
  });
  const { root } = workspace({
    "sitespec.yml": "fetch: { timeout_s: 3 }\ndefaults: { source: { min_interval_s: 0 } }\n",
  });
  return newSpec({ cwd: root, name: "shop", urls: [shop.url("/p/drill")], ...options });
}

test.each([
  [{ render: "..[" }, "needs a CSS selector"],
  [{ render: "" }, "needs a CSS selector"],
  [{ render: ".price", source: "feed" }, "finds no catalogue"],
])("%o is refused", (options, message) => expect(draft(options)).rejects.toThrow(message));

test.skipIf(!BROWSER)("no spec is written that would wait for an element that never comes", () =>
  expect(draft({ render: ".cost" })).rejects.toThrow(/is of no use: .*(\.cost|wait_for)/),
);
