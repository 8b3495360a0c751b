// A site for the drift rules' tests and simulation: the real extractor and rules, with no network or files.
import { judgeDrift } from "../../src/drift/judge.ts";
import { RunTally } from "../../src/drift/tally.ts";
import { compileSpec } from "../../src/extract/compile.ts";
import { extractPage } from "../../src/extract/extract.ts";
import { remember } from "../../src/model/collections.ts";
import { causeKey, type DriftState } from "../../src/model/drift.ts";
import { pageOf, specOf } from "./extract.ts";

const css = (selector: string, more = {}) => ({ type: "css", selector, ...more });

export const FIELDS = {
  price: { required: { unless: { availability: ["out_of_stock"] } }, strategies: [css(".price"), css(".amount")] },
  availability: {
    strategies: [css(".cart", { present_means: "in_stock" }), css(".sold", { present_means: "out_of_stock" })],
  },
  brand: { strategies: [css(".brand")] },
  list_price: { strategies: [css(".was")] },
};

export function product({
  price = "10.00",
  className = "price",
  stock = "cart",
  more = '<i class="brand">Acme</i>',
} = {}) {
  return `<main><b class="${className}">${price}</b><a class="${stock}">…</a>${more}</main>`;
}

/** A page's HTML, or the category of its fetch failure. */
export const PAGES = {
  good: product(),
  fallback: product({ className: "amount" }),
  unread: product({ className: "new" }),
  soldOut: product({ price: "", stock: "sold" }),
  redesigned: "<div>New look</div>",
  denied: { category: "denied" },
  timeout: { category: "timeout" },
  gone: { category: "gone" },
};

export const times = (count: number, page) =>
  Array.from({ length: count }, (_, index) => (typeof page === "function" ? page(index) : page));

export const dayOf = (run: number) => new Date(Date.UTC(2026, 0, 1 + run, 6)).toISOString();

export class DriftSite {
  state: DriftState | undefined;
  runs = 0;
  spec;
  #compiled;
  #results;
  #published = new Map();

  constructor(rules = {}) {
    this.edit(rules);
  }

  edit(rules) {
    this.spec = specOf({ page: { require: ["main"] }, fields: FIELDS, ...rules });
    this.#compiled = compileSpec(this.spec);
    this.#results = new Map();
  }

  get alerts() {
    return this.state.alerts.map(causeKey);
  }

  /** One daily run, gated by the default shares of failed pages and rejected records. Returns the open alerts' keys. */
  run(pages, { held = [], blocks = [], maxFailed = 0.1 } = {}) {
    const tally = new RunTally(this.spec, (id) => this.#published.get(id));
    const read = pages.flatMap((page, index) => this.#read(tally, page, `https://shop.example/p/${index}`));
    const failed = tally.unserved + tally.seen({ kind: "invalid_pages" }).count;
    const reasons = [
      ...blocks,
      ...(failed > tally.pages * maxFailed || tally.rejected > tally.records * 0.3 ? ["too much failed"] : []),
      ...tally.shifts().map(({ message }) => message),
    ];
    const gate = { published: reasons.length === 0, reasons };
    if (gate.published) for (const { id, data, valid } of read) if (valid) this.#published.set(id, data);
    this.state = judgeDrift({ spec: this.spec, tally, gate, held, at: dayOf(this.runs++) }, this.state).state;
    return this.alerts;
  }

  repeat(runs: number, pages) {
    for (let run = 0; run < runs; run++) this.run(pages);
    return this;
  }

  /** How many runs of these pages it takes until `done` holds of the alerts; Infinity after `limit`. */
  runsUntil(pages, done: (alerts: string[]) => boolean, limit = 100) {
    for (let run = 1; run <= limit; run++)
      if (done(this.run(typeof pages === "function" ? pages() : pages))) return run;
    return Number.POSITIVE_INFINITY;
  }

  #read(tally: RunTally, page, url: string) {
    if (typeof page !== "string") {
      tally.addFailure({ ...page, url, message: page.category });
      return [];
    }
    const result = remember(this.#results, page, () => extractPage(this.#compiled, pageOf(page)));
    const records = result.records.map((record, index) => ({ ...record, id: index ? `${url}#${index}` : url }));
    tally.addPage({ outcome: result.outcome, marker: result.marker, reason: result.reason, url, records });
    return records;
  }
}

/** mulberry32: the same numbers from the same seed, on every machine. */
export function seededRandom(seed: number) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}
