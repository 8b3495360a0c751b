import { expect, test } from "vitest";
import { renderCheckMarkdown } from "./check-markdown.ts";
import { renderCheck } from "./check-terminal.ts";
import { noColor } from "./terminal.ts";

const difference = (more) => ({
  fixture: "a.html",
  record: "a",
  field: "price",
  kind: "changed",
  before: "1.00",
  after: "2.00",
  accepted: false,
  ...more,
});
const spec = (more) => ({
  name: "shop",
  file: "schemas/shop.yml",
  from: "1.0.0",
  to: "1.0.1",
  changelog: [],
  patch: "",
  fixtures: 9,
  records: 9,
  differences: [],
  wins: [],
  ...more,
});
const report = (specs, diagnostics = []) => ({ verdict: "fail", base: "abc", specs, diagnostics });

test("identical changes share a row", () => {
  const differences = [
    difference({}),
    difference({ fixture: "b.html" }),
    difference({ fixture: "c.html", after: "3.00" }),
  ];
  const rows = renderCheckMarkdown(report([spec({ differences })]), { maxLength: 65_000 }).match(/^\| ❌.*/gm);
  expect(rows).toHaveLength(2);
  expect(rows[0]).toContain("`a.html`, `b.html`");
});

test.each([65_000, 5000, 600])("a huge report fits %i bytes, and says what it left out", (maxLength) => {
  const differences = Array.from({ length: 300 }, (_, n) => difference({ fixture: `${n}.html`, after: "€".repeat(n) }));
  const text = renderCheckMarkdown(report(Array(200).fill(spec({ differences, patch: "+x\n".repeat(999) }))), {
    maxLength,
  });
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(maxLength);
  expect(text).toMatch(/\d+ more specs left out/);
});

test("no text of a report can mention, link, break a table, forge a marker or start a command", () => {
  const bad = "x` @team \\| <!-- sitespec --> <img src=x> #12 https://e.example\n::error::y ##[error] \u001b[2J";
  const hostile = report(
    [
      spec({
        name: bad,
        file: bad,
        to: bad,
        changelog: [bad],
        patch: "```\n::stop",
        wins: [{ field: bad, strategy: 0, description: bad, primary: true, fixtures: 1 }],
        winsChanged: [bad],
        differences: [difference({ fixture: bad, field: bad, after: bad, reason: bad, strategyAfter: bad })],
      }),
    ],
    [{ code: bad, severity: "error", message: bad, help: bad, file: bad }],
  );
  const markdown = renderCheckMarkdown({ ...hostile, next: bad }, { maxLength: 65_000 });
  const outsideCode = markdown.replace(/(?<![\\`])(`+)(?!`).*?(?<!`)\1(?!`)/gs, "");
  expect(outsideCode).not.toMatch(/@team|#12|https:\/\/|(?<!\\)<img/);
  expect(markdown).not.toContain("<!--");
  expect(markdown.match(/^\| ❌.*/m)[0].split(/(?<!\\)\|/)).toHaveLength(8);
  for (const text of [markdown, renderCheck(hostile, noColor)]) {
    expect(text).not.toMatch(/^\s*::|##\[/m);
    expect(text).not.toContain("\u001b");
  }
});

test("of 120 twins that break alike, three are shown, with any that breaks otherwise or has an accepted change", () => {
  const twin = (name, ...differences) => spec({ name, file: `schemas/${name}.yml`, to: "1.0.0", differences });
  const lost = (n) => difference({ kind: "regressed", before: `${n}.00`, after: null });
  const alike = Array.from({ length: 120 }, (_, n) => twin(`a${n}`, lost(n)));
  const others = [
    twin("b", lost(1), difference({ field: "title" })),
    twin("c", lost(1), difference({ accepted: true })),
  ];
  const diagnostics = alike.map(({ name }, n) => ({
    ...{ code: "records-regressed", severity: "error", file: "schemas/platform.yml", line: 9 },
    message: `\`price\` is lost on 1 of ${n + 1} fixtures, in \`${name}\``,
  }));
  const comment = renderCheckMarkdown(report([...alike, ...others], diagnostics), { maxLength: 65_000 });
  expect(comment.match(/(?<=^#### `schemas\/)\w+/gm)).toEqual(["a0", "a1", "a2", "b", "c"]);
  expect(comment).toContain("in the same way for `a3`, `a4`, `a5` and 114 more.");
  expect(comment).toContain("117 more findings left out");
  expect(comment.length).toBeLessThan(3000);
});
