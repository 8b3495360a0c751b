import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";

const PURE_ROWS = [
  ["model"],
  ["values", "page", "spec"],
  ["product"],
  ["extract", "crawl"],
  ["lint", "diff", "release", "drift", "notify"],
  ["suggest"],
  ["report"],
];
const ROWS = [
  ...PURE_ROWS,
  ["git", "viewer"],
  ["repo", "state", "fetch", "github", "runner"],
  ["commands"],
  ["demo"],
  ["cli", "library"],
  ["action", "index.ts"],
];
const PURE_BUILT_INS = [
  "node:buffer",
  "node:crypto",
  "node:module",
  "node:util",
  "node:zlib",
  "node:path/posix",
  "node:querystring",
];

const sources = readdirSync("src", { recursive: true, encoding: "utf8" })
  .filter((path) => /\.tsx?$/.test(path) && !path.endsWith(".test.ts"))
  .map((file) => {
    const path = file.replaceAll("\\", "/");
    const text = readFileSync(`src/${path}`, "utf8");
    const imports = [...text.matchAll(/^(?:import|export) (type )?[^;]*?from "([^"]+)"|\bimport\("([^"]+)"\)/gm)].map(
      (match) => ({
        target: match[2] ?? match[3],
      }),
    );
    return { path, folder: path.split("/")[0], text, imports };
  });
const rowOf = (folder) => ROWS.findIndex((row) => row.includes(folder));

test("every folder has a row", () => {
  expect(sources.filter(({ folder }) => rowOf(folder) < 0).map(({ path }) => path)).toEqual([]);
});

test("a folder imports only from rows above its own", () => {
  const breaches = sources.flatMap(({ path, folder, imports }) =>
    imports
      .filter(({ target }) => target.startsWith(".") && /\.tsx?$/.test(target))
      .map(({ target }) => posix.join(posix.dirname(path), target).split("/")[0])
      .filter((other) => other !== folder && rowOf(other) >= rowOf(folder))
      .map((other) => `${path} imports ${other}`),
  );
  expect(breaches).toEqual([]);
});

test("pure folders touch no file, network, clock or console", () => {
  const breaches = sources
    .filter(({ folder }) => rowOf(folder) < PURE_ROWS.length)
    .flatMap(({ path, text, imports }) => {
      const modules = imports
        .map(({ target }) => target)
        .filter((target) => /^(node:|undici|@actions)/.test(target) && !PURE_BUILT_INS.includes(target));
      const globals =
        text.match(
          /\b(Date\.now\(|new Date\(\)|performance\.now|process\.(env|std|cwd)|console\.\w+\(|Math\.random|setTimeout)/g,
        ) ?? [];
      return [...modules, ...globals].map((use) => `${path} uses ${use}`);
    });
  expect(breaches).toEqual([]);
});

test("only git/ runs git", () => {
  const others = sources.filter(({ folder, text }) => folder !== "git" && /(spawn|exec)\w*\(\s*["`]git\b/.test(text));
  expect(others.map(({ path }) => path)).toEqual([]);
});
