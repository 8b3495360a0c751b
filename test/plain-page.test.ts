// A partly parsed page must mean what the whole page means.
import { describe, expect, test } from "vitest";
import { allProductPages } from "../bench/accuracy/labelled-pages.ts";
import { compileSpec } from "../src/extract/compile.ts";
import { extractPage } from "../src/extract/extract.ts";
import { Page } from "../src/page/page.ts";
import { PlainPage } from "../src/page/plain-page.ts";
import { hasCorpus } from "./support/corpus.ts";
import { specOf } from "./support/extract.ts";

const EVERY = Number(process.env.SITESPEC_RUNS ?? 1) > 1 ? 1 : 12;
const field = (...strategies) => ({ strategies });
const css = (selector) => ({ type: "css", selector });
const auto = { type: "auto" };
const SPECS = {
  selectors: {
    price: field(css("[class*=price]"), { type: "ld+json", path: "offers.price" }, css("[itemprop=price]")),
    availability: field(css("[class*=stock]"), { type: "microdata", path: "offers.availability" }),
  },
  auto: { price: field(auto), list_price: field(auto), currency: field(auto), availability: field(auto) },
};

describe.skipIf(!hasCorpus)("the corpus's product pages", { timeout: 900_000 }, () => {
  test.each(Object.keys(SPECS))("give the plain page's records and verdicts under %s", (name) => {
    const spec = compileSpec(specOf({ fields: SPECS[name] }));
    const pages = allProductPages().filter((_, index) => index % EVERY === 0);
    expect(pages.length).toBeGreaterThan(20);
    for (const { name: source, url, bytes } of pages) {
      const input = { source, url, bytes: bytes() };
      const [fast, plain] = [new Page(input), new PlainPage(input)].map((page) => extractPage(spec, page));
      expect.soft(fast, source).toEqual(plain);
    }
  });
});
