import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { stringify } from "yaml";
import { CLEAN_ENV } from "./measure.ts";
import type { Rules, Shop } from "./shops.ts";

export function write(root: string, path: string, content: string | Buffer): void {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), content);
}

export function specText(name: string, rules: Rules, more: object = {}): string {
  const spec = { version: "1.0.0", site: `${name}.example`, changelog: ["1.0.0: first version"], ...rules, ...more };
  return stringify(spec, { aliasDuplicateObjects: false });
}

/**
 * A git repository on the branch of a pull request that changes each shop's rules, if they differ. `jobs.json` gives
 * the peers the same work. One that is there from an earlier run is kept.
 */
export function pullRequest(root: string, pageCount: number, makeShops: () => Shop[]): string {
  if (existsSync(join(root, "jobs.json"))) return root;
  const git = (...args: string[]) => execFileSync("git", ["-c", "gc.auto=0", ...args], { cwd: root, env: CLEAN_ENV });
  const shops = makeShops().map((shop) => ({
    ...shop,
    pages: Array.from({ length: pageCount }, (_, index) => `fixtures/${shop.name}/page-${index}.html`),
  }));
  for (const { name, rules, pages, page } of shops) {
    write(root, `schemas/${name}.yml`, specText(name, rules[0]));
    for (const [index, path] of pages.entries()) write(root, path, page(index));
  }
  write(root, ".gitattributes", "fixtures/**/*.html -text -diff\n");
  git("init", "--quiet", "--initial-branch=main");
  git("-c", "core.compression=1", "add", "--all");
  git("commit", "--quiet", "--message=Add the shops");
  git("switch", "--quiet", "--create", "change");
  const changed = shops.filter(({ rules }) => rules[0] !== rules[1]);
  const bump = { version: "1.1.0", changelog: ["1.1.0: narrow the heading", "1.0.0: first version"] };
  for (const { name, rules } of changed) write(root, `schemas/${name}.yml`, specText(name, rules[1], bump));
  git("commit", "--quiet", "--all", "--allow-empty", "--message=Narrow the headings");
  write(root, "jobs.json", JSON.stringify(changed));
  return root;
}
