// Holds every short cut of fast/ to the plain page's answers.
import { readdirSync } from "node:fs";
import { decodeBuffer } from "encoding-sniffer";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { corpusBytes, corpusPath, hasCorpus } from "../../test/support/corpus.ts";
import { FILLER, markup, selectors, xpaths } from "../../test/support/generated-pages.ts";
import { decodePage } from "./decode.ts";
import { Page } from "./page.ts";
import { PlainPage } from "./plain-page.ts";
import { compileSelector } from "./selector.ts";
import { compileXPath } from "./xpath.ts";

const RUNS = Number(process.env.SITESPEC_RUNS ?? 1);
const pageOf = (html) => new Page({ source: "page", bytes: Buffer.from(html), contentType: "text/html;charset=utf-8" });
const plainPageOf = (html) => new PlainPage(pageOf(html).input);

function dump(node) {
  if (!node.children) return JSON.stringify([node.type, node.data]);
  return `<${node.namespace?.slice(-4)} ${node.name} ${JSON.stringify(node.attribs)}>${node.children.map(dump).join("")}</>`;
}

/** Where an element is, and what is in it, at this moment. */
function describeElement(element) {
  if (!element) return undefined;
  const path = [];
  for (let node = element; node.parent; node = node.parent)
    path.push(`${node.name}${JSON.stringify(node.attribs)}${node.parent.children.indexOf(node)}`);
  return `${path.join("<")} ${dump(element)}`;
}

function expectSameTree(html) {
  expect(dump(pageOf(html).document), html.slice(0, 300)).toBe(dump(plainPageOf(html).document));
}

function expectSameMatches(html, sources) {
  const { $ } = plainPageOf(html);
  const shared = pageOf(html);
  for (const source of sources) {
    const selector = compileSelector(source);
    const expected = $(source).toArray().map(describeElement);
    expect(describeElement(pageOf(html).first(selector)), source).toBe(expected[0]);
    expect(describeElement(shared.first(selector)), source).toBe(expected[0]);
    expect(pageOf(html).all(selector).map(describeElement), source).toEqual(expected);
  }
}

function expectSameScripts(html, needle) {
  expect(pageOf(html).scripts(needle)).toEqual(plainPageOf(html).scripts(needle));
  expect(pageOf(html).styles()).toEqual(plainPageOf(html).styles());
}

describe("generated pages", { timeout: 30_000 * RUNS }, () => {
  const check = (numRuns, ...parts) => fc.assert(fc.property(...parts), { seed: RUNS, numRuns: numRuns * RUNS });

  test("give the browser's tree", () => check(1500, markup("broken"), expectSameTree));

  test("give cheerio's matches", () =>
    check(200, markup("nested"), fc.array(selectors, { minLength: 6, maxLength: 6 }), expectSameMatches));

  test("give cheerio's matches inside an element", () =>
    check(200, markup("nested"), selectors, fc.constantFrom("", "> ", "+ ", "~ ", ":scope > "), (html, tail, head) => {
      const { $ } = plainPageOf(html);
      const source = head + tail.split(", ")[0];
      const actual = pageOf(html).first(compileSelector("div"));
      const found = actual ? compileSelector(source).all(actual) : [];
      expect(found.map(describeElement)).toEqual($("div").first().find(source).toArray().map(describeElement));
    }));

  test("give the XPath results of the whole tree", () =>
    check(200, markup("nested"), fc.array(xpaths, { minLength: 6, maxLength: 6 }), (html, sources) => {
      const { document } = pageOf(html);
      const describeHit = (hit) => [
        hit?.text,
        ...[hit?.element, hit?.holder].map((one) => one && describeElement(one)),
      ];
      for (const expression of sources.map(compileXPath))
        expect(describeHit(expression.firstIn(pageOf(html)))).toEqual(describeHit(expression.first(document)));
    }));

  test("give the same tree, matches and scripts where they have shadow roots", () =>
    check(200, markup("shadowed"), fc.array(selectors, { minLength: 3, maxLength: 3 }), (html, sources) => {
      expectSameTree(html);
      expectSameMatches(html, ["slot", "template", ...sources]);
      expectSameScripts(html, "x");
    }));

  test("give cheerio's scripts", () =>
    check(
      1500,
      fc.oneof(markup("broken"), markup("scripts"), markup("scripts")),
      fc.constantFrom("", "ld+json", "x"),
      expectSameScripts,
    ));
});

test.each([
  ["attributes merged into body", `<p>a${FILLER}<body class=x>`, ".x"],
  ["attributes merged into html", `<p>a</p>${FILLER}<HTML id=x>`, "#x p"],
  ["foster parenting", `<body><table><tr><td><i class=x>late</i></td></tr>${FILLER}<u class=x>early</u></table>`, ".x"],
  ["the adoption agency", `<body><b><span><div><u class=x></u>${FILLER}</b>`, "span .x"],
  ["a reopened formatting element", `<body><p><b class=x>1</p><!--${FILLER}--><div>2</div>`, "div .x"],
  ["a frameset", `<div class=x></div>${FILLER}<frameset>`, ".x"],
  ["content added to a closed head", `<head></head>${FILLER}<title>a</title>`, "head"],
  ["a form closed before its content", `<body><form><div></form>${FILLER}a</div>`, "form"],
  ["character references", `<body>${FILLER}${FILLER}<u class="a&#32;pr&#x69;ce&lowbar;now">`, ".price_now"],
  ["other letter case", `<body>${FILLER}${FILLER}<LINK REL=Canonical>`, "link[rel=canonical]"],
  ["later siblings", `<body><u>1</u>${FILLER}<u>2</u>`, "u:last-of-type"],
  ["later content", `<body><div>${FILLER}<u>sale</u></div>`, "div:has(u):contains(sale)"],
])("stopping early is not fooled by %s", (_name, html, source) => expectSameMatches(html, [source]));

test("a page is parsed only as far as its answers need", () => {
  const page = pageOf(`<body><h1 class=name>Drill</h1>${`<p>${FILLER}</p>`.repeat(50)}<style>.absent{}</style>`);
  const heading = page.first(compileSelector("h1.name"));
  expect([page.first(compileSelector(".absent")), page.scripts("ld+json")]).toEqual([undefined, []]);
  expect(page.baseUrl("https://shop.example/")).toBe("https://shop.example/");
  expect(heading.parent.children.length).toBeLessThan(5);
  expect(page.document).toBe(heading.parent.parent.parent);
  expect(heading.parent.children.length).toBe(52);
});

test("scripts and base come only from real elements", () => {
  const decoy = `<base href="/decoy/"><script type="application/ld+json">0</script>`;
  const hidden = [
    "<!--%-->",
    "<textarea>%</textarea>",
    "<noscript>%</noscript>",
    "<template>%</template>",
    "<a b='%'></a>",
  ];
  const real = `<BASE href="/real/"><script type="application/ld&#x2B;json">1</script>`;
  const page = pageOf(`<body>${hidden.map((wrap) => wrap.replace("%", decoy)).join("")}${FILLER}<p>${FILLER}${real}`);
  expect(page.scripts("ld+json").map(({ text }) => text)).toEqual(["1"]);
  expect(page.baseUrl("https://shop.example/p")).toBe("https://shop.example/real/");
});

describe.skipIf(!hasCorpus)("the corpus", { timeout: 300_000 }, () => {
  const filesIn = (folder, pattern) =>
    readdirSync(corpusPath(folder), { recursive: true, encoding: "utf8" })
      .filter((name) => pattern.test(name))
      .map((name) => corpusBytes(folder, name));
  const casesIn = (folder, encoding) =>
    filesIn(folder, /\.dat$/).flatMap((bytes) =>
      bytes
        .toString(encoding)
        .split(/^#data\n/m)
        .slice(1),
    );

  test("html5lib's tree cases give the browser's tree", () => {
    const cases = casesIn("html5lib/tree-construction", "utf8");
    expect(cases.length).toBeGreaterThan(1000);
    for (const text of cases) expectSameTree(text.split(/\n?^#errors/m)[0]);
  });

  test("html5lib's encoding cases are decoded as the sniffer alone would", () => {
    const cases = casesIn("html5lib/encoding", "latin1");
    expect(cases.length).toBeGreaterThan(50);
    for (const text of cases) {
      const bytes = Buffer.from(`${text.replace(/[\x80-\xff]/g, "")}é`);
      expect(decodePage(bytes)).toBe(decodeBuffer(bytes, { maxBytes: 65536, defaultEncoding: "utf-8" }));
    }
  });

  test.each(["products", "swde", "stock", "retail-history"])(
    "%s gives cheerio's tree, matches and scripts",
    (folder) => {
      const pages = filesIn(folder, /\.html?(\.gz)?$/).filter((_, index) => RUNS > 1 || index % 8 === 0);
      expect(pages.length).toBeGreaterThan(0);
      for (const html of pages.map((bytes) => decodePage(bytes))) {
        expectSameTree(html);
        expectSameScripts(html, "ld+json");
        expectSameMatches(html, [
          "h1",
          ".price",
          "[itemprop=price], meta[property='og:title']",
          "li:last-child > .active",
        ]);
      }
    },
  );
});

test("styles are found, but not where they are only text", () => {
  const filler = "<p>text</p>".repeat(5000);
  const page = pageOf(
    `<style>a{}</style>${filler}<noscript><style>b{}</style></noscript><!-- <style>c{}</style> --><script>"<style>d{}</style>"</script><style media=print>e{}</style>`,
  );
  expect(page.styles()).toEqual([
    { attributes: {}, text: "a{}" },
    { attributes: { media: "print" }, text: "e{}" },
  ]);
});
