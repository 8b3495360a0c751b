import { chmodSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { exampleShop } from "./support/example-shop.ts";
import { filesIn } from "./support/monitoring.ts";
import { isPosix, KILLED } from "./support/platform.ts";
import { CLI, runNode } from "./support/workspace.ts";

const FAULT = new URL("support/fault.mjs", import.meta.url).href;
const BUMP = ["bump", "shop", "-m", "edit"];
const EXPECTED = { "fixtures/shop/drill.expected.yml": "# Checked by eye.\nrecords: [{ price: 1 }]\n" };

const withFault = (shop, args, fault) => runNode(["--import", FAULT, CLI, ...args], shop.root, { FAULT: fault });

test.each([
  ["bump", BUMP, "schemas/shop.yml"],
  ["accept", ["accept"], "fixtures/shop/drill.expected.yml"],
])("%s leaves its file as it was when the disk is full or it is killed mid-write", async (_name, args, path) => {
  const shop = exampleShop(EXPECTED);
  const before = shop.read(path);
  const full = await withFault(shop, args, "full:2");
  expect([full.code, full.stderr, shop.git("status", "--porcelain")]).toEqual([
    2,
    expect.stringContaining("ENOSPC"),
    "",
  ]);
  expect((await withFault(shop, args, "kill:2")).code).toBe(KILLED);
  expect(Object.keys(filesIn(shop.root)).filter((name) => name.endsWith(".tmp"))).toHaveLength(1);
  expect([shop.read(path), (await shop.run(["lint"])).code]).toEqual([before, 0]);
});

test("a replaced file keeps its mode, and a rename that is refused for a moment is tried again", async () => {
  const shop = exampleShop();
  const path = join(shop.root, "schemas/shop.yml");
  chmodSync(path, 0o640);
  expect((await withFault(shop, BUMP, "busy:0")).code).toBe(0);
  expect([shop.read("schemas/shop.yml"), statSync(path).mode & 0o777]).toEqual([
    expect.stringContaining("1.0.1"),
    isPosix ? 0o640 : 0o666,
  ]);
});
