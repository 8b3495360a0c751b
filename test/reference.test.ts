// The reference says what the code does: its generated parts are fresh, and its examples are real.
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { freshPages } from "../scripts/docs/pages.ts";
import { ALERT_KINDS } from "../src/drift/rules.ts";
import { lint, renderCheckMarkdown } from "../src/index.ts";
import { DIAGNOSTICS_PAGE, entriesOf, renderExplanation } from "../src/report/explanation.ts";
import { noColor } from "../src/report/terminal.ts";
import { hostedRepository } from "./support/action-runner.ts";
import { PROJECT, workspace } from "./support/workspace.ts";

const FENCE = /^```(\w*)\n(.*?)^```$/gms;
const read = (path) => readFileSync(join(PROJECT, path), "utf8");
const found = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const filesIn = (folder) =>
  readdirSync(join(PROJECT, folder), { recursive: true, encoding: "utf8" }).map((path) =>
    join(folder, path).replaceAll("\\", "/"),
  );

/** A diff's old side for "-", and its new side for "+". */
const sideOf = (diff, sign) =>
  diff
    .split("\n")
    .filter((line) => line.startsWith(" ") || line.startsWith(sign))
    .map((line) => `${line.slice(1)}\n`)
    .join("");

test("the generated parts of the reference are fresh", () => {
  for (const [path, text] of freshPages()) expect(readFileSync(path, "utf8"), "run `npm run docs`").toBe(text);
});

test("each kind of alert has its thresholds", () => {
  expect(found(read("docs/internals/thresholds.md"), /^### (.+)$/gm)).toEqual(ALERT_KINDS);
});

describe("a page's console blocks", () => {
  const pages = filesIn("docs/reference").filter((page) => read(page).includes("```console"));

  /** A block whose first line names a file writes or edits that file. In a command's output, `…` stands for any lines. */
  test.each(pages)("in %s show what the commands print", async (page) => {
    const repository = workspace();
    for (const folder of ["schemas", "fixtures", "plugins"])
      cpSync(join(PROJECT, folder), join(repository.root, folder), { recursive: true });
    if (read(page).includes("three saved pages in `fixtures/shop/`"))
      for (const name of ["bandsaege", "drehmomentschluessel", "kappsaege"])
        repository.write({ [`fixtures/shop/${name}.html`]: read(`fixtures/werkhaus/${name}.html`) });
    repository.commit();
    for (const [, language, block] of read(page).matchAll(FENCE)) {
      const [, path, content] = /^(?:#|<!--) (\S+\.(?:yml|html))(?: -->)?\n(.*)/s.exec(block) ?? [];
      if (path && language === "diff") repository.edit(path, sideOf(content, "-"), sideOf(content, "+"));
      else if (path) repository.write({ [path]: content });
      if (language !== "console") continue;
      for (const [, command, shown] of block.matchAll(/^\$ sitespec (.+)\n((?:(?!\$ ).*\n)*)/gm)) {
        const { stdout, stderr } = await repository.run(
          found(command, /("[^"]*"|\S+)/g).map((word) => word.replaceAll('"', "")),
        );
        const parts = shown.split(/^…\n/m).map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
        expect(stdout, `${command}\n${stderr}`).toMatch(new RegExp(`^${parts.join("(?:.*\\n)*?")}$`));
      }
    }
  });
});

describe("diagnostics", () => {
  const entries = entriesOf(read(DIAGNOSTICS_PAGE));

  test("each code has one entry, and each entry a code that something gives", () => {
    const membersOf = (type, file) => found(read(file).split(`type ${type} =`)[1].split(";")[0], /"(.+?)"/g);
    const codes = [
      ...membersOf("DiagnosticCode", "src/model/diagnostic-code.ts"),
      ...membersOf("GateRule", "src/model/gate.ts"),
    ];
    expect(found(read(DIAGNOSTICS_PAGE), /^### (.+)$/gm).sort()).toEqual(codes.sort());

    const source = filesIn("src")
      .filter((file) => /(?<!\.test|diagnostic-code)\.ts$/.test(file))
      .map(read)
      .join("\n");
    // These two families are put together from a prefix and a kind.
    const isGiven = (code) =>
      source.includes(`"${code}"`) || source.includes(`"${code.replace(/^(github|records)-/, "")}"`);
    expect([...entries.keys()].filter((code) => !isGiven(code))).toEqual([]);
  });

  const examples = [...entries].flatMap(([code, entry]) =>
    found(entry, /```diff\n(.*?)```/gs).map((diff) => ({ code, diff })),
  );

  test("each code of a lint rule has an example", () => {
    // The rule `compiles` passes on the codes of the strategies' own options.
    const files = ["src/lint", "src/extract"].flatMap(filesIn).filter((file) => /(?<!\.test)\.ts$/.test(file));
    const codes = files.flatMap((file) => found(read(file), /(?:code: |compileOption\(\s*\S+,\s*)"([\w-]+)"/g));
    expect(codes.length).toBeGreaterThan(20);
    expect(examples.map(({ code }) => code)).toEqual(expect.arrayContaining(codes));
  });

  test.each(examples)(
    "the wrong example of $code gives it at its stated severity, and the right one gives nothing",
    async ({ code, diff }) => {
      const required = ['version: "1.0.0"', "site: shop.example", "fields: { sku: { strategies: [{ type: auto }] } }"];
      const codesOf = async (text) => {
        const lacking = required.filter((line) => !new RegExp(`^${line.split(" ")[0]}`, "m").test(text));
        const { root } = workspace({
          "schemas/shop.yml": required.join("\n"),
          "schemas/shown.yml": [...lacking, text].join("\n"),
          "urls.csv": "https://shop.example/p/1",
          "two-shops.csv": "https://shop.example/p/1\nhttps://rival.example/p/1",
        });
        return (await lint({ cwd: root, specs: ["shown"] })).diagnostics.map((one) => [one.code, one.severity]);
      };
      expect(await codesOf(sideOf(diff, "-"))).toEqual([
        [code, /\ba warning/i.test(entries.get(code)) ? "warning" : "error"],
      ]);
      expect(await codesOf(sideOf(diff, "+"))).toEqual([]);
    },
  );

  test("every entry reads as plain text in a terminal", () => {
    const page = read(DIAGNOSTICS_PAGE);
    for (const code of entries.keys()) {
      const text = renderExplanation(page, code, (path) => path, noColor);
      expect(text).toMatch(new RegExp(`^${code}\\n\\n.{30}`));
      expect(text).not.toMatch(/```|\]\(|^##/m);
    }
  });

  const misspelt =
    'version: "1.0.0"\nsite: shop.example\nlocal: de\nowner: me\nfields: { price: { strategies: [{ type: auto }] } }\n';

  test("a command that fails names `explain` once, and that prints the entry", async () => {
    const repository = workspace({ "schemas/shop.yml": misspelt });
    expect((await repository.run(["lint"])).stderr).toBe("For more, run `sitespec explain unknown-key`.\n");
    expect((await repository.run(["lint", "--format", "json"])).stderr).toBe("");
    expect((await repository.run(["check"])).stderr).toContain("`sitespec explain not-a-git-repository`");
    expect((await repository.run(["lint", "shopp"])).stderr).not.toContain("explain");

    const { code, stdout } = await repository.run(["explain", "state-corrupt"]);
    expect(code).toBe(0);
    expect(stdout).toContain("or run `sitespec restore <spec> --mend`. Damage says");
    expect(stdout).toContain(`See ${join(PROJECT, "docs/reference/state.md")}#damage`);
    expect(await repository.run(["explain", "unknown-kye"])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("did you mean `unknown-key`?"),
    });
  });

  test("the Action links its annotations and its report to the manual of its own release", async () => {
    const hosted = await hostedRepository({ "README.md": "Prices" });
    hosted.author.git("switch", "--quiet", "--create", "change");
    hosted.author.write({ "schemas/shop.yml": misspelt }).commit();
    const env = { GITHUB_ACTION_REPOSITORY: "acme/sitespec", GITHUB_ACTION_REF: "v1" };
    const { annotations, summary } = await hosted.run("pull_request", { ...hosted.pushPull(), env });
    const link = `${hosted.fake.url}/acme/sitespec/blob/v1/${DIAGNOSTICS_PAGE}#unknown-key`;
    expect(annotations[0]).toContain(`more: ${link}`);
    expect(summary).toContain(`[More](${link})`);
  });

  test("a fork's report cannot bend the link", () => {
    const diagnostics = [{ code: "x) [pay](https://evil.example", severity: "error", message: "no" }];
    const report = { verdict: "fail", base: "", specs: [], diagnostics };
    expect(renderCheckMarkdown(report, { maxLength: 9999, diagnosticsUrl: "https://docs.example" })).not.toContain(
      "](",
    );
  });
});
