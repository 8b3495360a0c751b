import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { describe, expect, test } from "vitest";
import { groupBy } from "../src/model/collections.ts";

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

function sourceOf(path: string, text: string) {
  const imports = [...text.matchAll(/^(?:import|export) ([^;]*?)from "([^"]+)"|\bimport\("([^"]+)"\)/gm)].map(
    ([, names = "", from, loaded]) => ({ target: from ?? loaded, names: names.match(/\b(?!type\b)\w+/g) ?? [] }),
  );
  return { path, folder: path.split("/")[0], text, imports };
}

const sources = readdirSync("src", { recursive: true, encoding: "utf8" })
  .filter((path) => /\.tsx?$/.test(path) && !path.endsWith(".test.ts"))
  .map((file) => sourceOf(file.replaceAll("\\", "/"), readFileSync(`src/${file}`, "utf8")));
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

function twiceDeclaredTypes(files) {
  const declared = files.flatMap(({ path, text }) =>
    Array.from(text.matchAll(/^export (?:abstract )?(?:interface|type|class) (\w+)/gm), ([, name]) => ({ name, path })),
  );
  return [...groupBy(declared, ({ name }) => name)]
    .filter(([, same]) => same.length > 1)
    .map(([name, same]) => `${name}: ${same.map(({ path }) => path).join(", ")}`);
}

test("an exported type's name means one thing", () => {
  expect(twiceDeclaredTypes(sources)).toEqual([]);
  const twins = [sourceOf("a.ts", "export interface Step {}"), sourceOf("b.ts", "export type Step = string;")];
  expect(twiceDeclaredTypes(twins)).toEqual(["Step: a.ts, b.ts"]);
});

describe("commands/ only wires", () => {
  /** A helper that shapes a value or words an error fits in so many lines. A decision seldom does. */
  const LONGEST_PURE_HELPER = 16;

  const codeOf = ({ text }) => text.replace(/^import [^;]*;$|\/\*\*.*?\*\/|^ *\/\/.*?$/gms, "");
  const withoutStrings = (code) => code.replace(/"(?:\\.|[^"\\\n])*"|`(?:\\.|[^`\\])*`/g, '""');
  const resolved = ({ path }, target) => (target.startsWith(".") ? posix.join(posix.dirname(path), target) : target);

  /** The file's functions and classes. One does I/O where it names anything from an I/O folder, however indirectly. */
  function functionsOf(source) {
    const isOutside = ({ target }) =>
      target.startsWith("node:")
        ? !PURE_BUILT_INS.includes(target)
        : rowOf(resolved(source, target).split("/")[0]) >= PURE_ROWS.length;
    const withIo = new Set(source.imports.filter(isOutside).flatMap(({ names }) => names));
    // The formatter starts each top-level declaration, and nothing else, with a word in the first column.
    const declarations = codeOf(source)
      .split(/^(?=\w)/m)
      .map((body) => {
        const [, kind, name] =
          /^(?:export )?(?:async )?(function|class|const|interface|type)\*? (\w+)/.exec(body) ?? [];
        return { kind, name, words: body.match(/\w+/g) ?? [], lines: body.trim().split("\n").length };
      })
      .filter(({ name }) => name);
    for (let known = -1; known < withIo.size; ) {
      known = withIo.size;
      for (const { name, words } of declarations) if (words.some((word) => withIo.has(word))) withIo.add(name);
    }
    return declarations
      .filter(({ kind }) => kind === "function" || kind === "class")
      .map((one) => ({ ...one, isPure: !withIo.has(one.name) }));
  }

  const WIRED =
    'import { readPage } from "../runner/read-page.ts";\nexport function job(page) {\n  return readPage(page);\n}\n';

  /** Each rule gives a file's breaches, and comes with a file that breaks it. */
  const RULES = {
    "a file that does no I/O belongs in a pure folder": {
      breaches(source) {
        const functions = functionsOf(source);
        return functions.every(({ isPure }) => isPure) ? functions.map(({ name }) => name) : [];
      },
      example: "export function isHeld(record) {\n  return record.held;\n}\n",
    },
    "so does a long function that does none": {
      breaches: (source) =>
        functionsOf(source)
          .filter(({ isPure, lines }) => isPure && lines > LONGEST_PURE_HELPER)
          .map(({ name }) => name),
      example: `${WIRED}function decide(run) {\n${"  if (run.isOdd) return false;\n".repeat(LONGEST_PURE_HELPER)}}\n`,
    },
    "what a page means is asked by the pure folders": {
      breaches: (source) =>
        source.imports
          .map(({ target }) => resolved(source, target))
          .filter((path) => /^(product\/|page\/(?!page\.ts|redact\.ts))/.test(path)),
      example: `import { viewOf } from "../product/view.ts";\n${WIRED}`,
    },
    "no regular expression reads text, except in code that only keeps files": {
      breaches(source) {
        const code = withoutStrings(codeOf(source));
        const isAboutFiles =
          source.imports.some(({ target }) => target === "node:fs") && !/\b(Page|PageInput|FetchedPage)\b/.test(code);
        return isAboutFiles ? [] : (code.match(/(?<=[(=,:!&|>]\s*|return )\/[^/\s].*\/|new RegExp/g) ?? []);
      },
      example: `${WIRED}const isSoldOut = (text) => /sold out/i.test(text);\n`,
    },
    "a share or a rate is a threshold, and belongs with its rule": {
      breaches: (source) => withoutStrings(codeOf(source)).match(/\b\d+\.\d+\b/g) ?? [],
      example: `${WIRED}const MIN_WINS = 0.85;\n`,
    },
    "Markdown is written in report/": {
      breaches: (source) => [
        ...source.imports.map(({ target }) => target).filter((target) => target.endsWith("/markdown.ts")),
        ...(codeOf(source).match(/#{2,6} |\| ---|> \[!|\*\*\w[^*\n]*\*\*|<details|```/g) ?? []),
      ],
      example: `${WIRED}const heading = "### Blocked";\n`,
    },
  };

  test.each(Object.entries(RULES))("%s", (_rule, { breaches, example }) => {
    const commands = sources.filter(({ folder }) => folder === "commands");
    expect(commands.flatMap((source) => breaches(source).map((breach) => `${source.path}: ${breach}`))).toEqual([]);
    const countIn = (text) => breaches(sourceOf("commands/job.ts", text)).length;
    expect([countIn(WIRED), countIn(example)]).toEqual([0, 1]);
  });
});
