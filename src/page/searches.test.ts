// Pages made to reach the rare paths of the byte searches, held to the plain page's answers.
import { expect, test } from "vitest";
import { FILLER } from "../../test/support/generated-pages.ts";
import { Page } from "./page.ts";
import { PlainPage } from "./plain-page.ts";
import { compileSelector } from "./selector.ts";

const CHUNK_BYTES = 32768;
/** Long enough that what follows is in a later section. */
const GAP = `<p>${FILLER}</p>`.repeat(2);

function expectSame(html, ask) {
  const input = { source: "page", bytes: Buffer.from(html), contentType: "text/html;charset=utf-8" };
  const expected = ask(new PlainPage(input));
  expect(ask(new Page(input))).toEqual(expected);
  return expected;
}

const titlesOf = (source) => (page) => page.all(compileSelector(source)).map(({ attribs }) => attribs.title);

test.each([199, 200, 201, 450])("a text is found after %i near misses", (count) => {
  const misses = (text) => `${GAP}<!--${text.repeat(count)}-->`;
  const html = `<body>${misses("z_price_")}<u title=1 class=a_price_now></u>${misses("_")}<u title=2 REL=A_PRICE_NOW></u>
    ${misses("a_price_no")}<script>A_price_NOW</script>${misses("_price_ ")}<u title=3 class="b a_price_now"></u>`;
  expect(expectSame(html, titlesOf(".a_price_now"))).toEqual(["1", "3"]);
  expect(expectSame(html, titlesOf("[rel=a_price_now]"))).toEqual(["2"]);
  expect(expectSame(html, (page) => page.scripts("a_price_now").length)).toBe(1);
  expect(expectSame(html, (page) => ["a_price_now", "a_price_new"].map((text) => page.includes(text)))).toEqual([
    true,
    false,
  ]);
});

test.each(["x", " ", "é"])("a text in any case is found at the edge of a chunk that is filled with '%s'", (filler) => {
  for (let shift = -24; shift <= 4; shift += 2) {
    const start = `<body><p>${filler.repeat((CHUNK_BYTES + shift - 14) / Buffer.byteLength(filler))}x</p>`;
    expect(expectSame(`${start}<u rel=CanOnical title=1>`, titlesOf("[rel=canonical]"))).toEqual(["1"]);
    expect(expectSame(`${start}<script>a PriceS b</script>`, (page) => page.scripts("prices").length)).toBe(1);
  }
});

test.each([
  ["<a title=1 DATA-Price=5>", "[data-price]"],
  ["<a title=1 data-price=5>", "[DATA-PRICE='5']"],
  ['<a title=1 :price="5">', "[\\:price]"],
  ['<a title=1 v-bind:Price.sync="5">', "[v-bind\\:price\\.sync='5']"],
  ['<a title=1 @click="5">', "[\\@click]"],
  ['<a title=1 [price]="5">', "[\\[price\\]]"],
  ['<a title=1 pré="5">', "[pré]"],
  ['<a title="1"data-x="5"/data-price>', "[data-price]"],
  ["<a title=1 data-x=5 data-X=6>", "[data-x='5']"],
  ['<svg><a title=1 XLINK:HREF="5"></a></svg>', "[href='5']"],
])("the attribute in %s is found", (tag, source) => {
  expect(expectSame(`<body>${GAP}<a title=0 lang="data-price"></a>${GAP}${tag}`, titlesOf(source))).toEqual(["1"]);
});

test("a tag and an attribute's text may each occur in sections without the other", () => {
  const parts = ["<u></u>", "<i class=x></i>", "<u class=x title=1></u>", "<U CLASS='y x' title=2></U>"];
  for (const first of parts)
    for (const second of parts)
      expect(expectSame(["<body>", first, second, parts[2]].join(GAP), titlesOf("u.x, body > u.x.y"))).toContain("1");
});
