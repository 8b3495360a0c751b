// Takes the fleet a site at a time, and writes the page's parts.
import { groupBy, remember } from "../../../model/collections.ts";
import type { ExportedRecord } from "../../../model/exported.ts";
import type { StepWithChanges } from "../../../model/history.ts";
import type { StatusReport } from "../../../model/status.ts";
import {
  bucketOf,
  CHANGE_KINDS,
  MARKS,
  type PageIndex,
  type PageRun,
  type ProductDetails,
  type ProductRow,
  partNames,
  siteTag,
  type Terms,
} from "../../../model/status-page.ts";
import { TOOL_VERSION } from "../../../model/version.ts";
import { foldText } from "../../../values/text.ts";
import { diagnosticLine } from "../summary.ts";
import { movesOf, runOf } from "./changes.ts";
import { nameOf, type ShownFields, shortId, textOf } from "./fields.ts";
import type { ProductJoin } from "./join.ts";
import { offerOf, type Prices } from "./offers.ts";
import { type Listed, type PageOutput, rank, type Sorter, writeList } from "./output.ts";
import { type Member, marksOf, type OwnTerms, productOf } from "./product.ts";
import { siteDetails, siteRow } from "./sites.ts";

const OFFERS_A_BUCKET = 400;
const CODE_FIELDS = ["gtin", "ean", "upc", "sku", "mpn"];
const LATEST_TIME = 1e13;
const LARGEST_MOVE = 1e6;

export type PageSpan = Pick<PageIndex, "changesSince" | "chartsSince">;

export interface PagePlan extends OwnTerms, PageSpan {
  join: ProductJoin;
  /** About how many records the fleet has. */
  records: number;
}

export interface SiteHistory extends Prices {
  /** Those since `changesSince`. */
  steps: StepWithChanges[];
}

export class PageBuilder {
  readonly #output: PageOutput;
  readonly #plan: PagePlan;
  readonly #buckets: number;
  readonly #members: Sorter<Member>;
  readonly #changes: Sorter<Listed<"changes">>;
  readonly #runs = new Map<string, PageRun>();
  readonly #unreadable: PageIndex["unreadable"] = { prices: [], changes: [] };

  constructor(output: PageOutput, plan: PagePlan) {
    this.#output = output;
    this.#plan = plan;
    this.#buckets = Math.max(1, Math.ceil(plan.records / OFFERS_A_BUCKET));
    this.#members = output.newSorter();
    this.#changes = output.newSorter();
  }

  /** `lines` are the site's export. They, and its past, are absent where they cannot be read. */
  addSite(site: string, lines: ExportedRecord[] | undefined, fields: ShownFields, past: SiteHistory | undefined): void {
    if (!lines) this.#unreadable.prices.push(site);
    const members = (lines ?? []).map((line): Member => {
      const codes = CODE_FIELDS.flatMap((field) => textOf(line.data ?? line.held?.data, field) ?? []);
      return { key: this.#plan.join.keyOf(line), offer: offerOf(line, fields, past), columns: line.columns, codes };
    });
    for (const member of members)
      this.#members.add(rank(bucketOf(member.key, this.#buckets)) + JSON.stringify(member.key), member);
    if (past) this.#addChanges(site, past, members, fields);
    else this.#unreadable.changes.push(site);
  }

  finish({ at, sites, watchList = [] }: StatusReport): Omit<PageIndex, "partsAt"> {
    const [output, { columns, changesSince, chartsSince }] = [this.#output, this.#plan];
    const [byName, byGap] = [output.newSorter<Listed<"products">>(), output.newSorter<Listed<"gaps">>()];
    const marks = zeroes(MARKS);
    for (const [product, terms] of this.#writeProducts()) {
      const [row, order] = [rowOf(product), nameOrder(product.name)];
      byName.add(order, [terms, row]);
      if (product.gap) byGap.add(rank(Math.max(0, product.gap.share + 1)) + order, [terms, row]);
      for (const mark of marksOf(product)) marks[mark]++;
    }
    for (const [place, site] of sites.entries()) output.writePart(partNames.site(place), siteDetails(site));
    return {
      at,
      toolVersion: TOOL_VERSION,
      sites: sites.map(siteRow),
      warnings: watchList.map(diagnosticLine),
      columns: { product: columns.product, price: columns.price },
      lists: {
        products: writeList(output, "products", byName.sorted()),
        gaps: writeList(output, "gaps", byGap.sorted()),
        changes: writeList(output, "changes", this.#changes.sorted()),
      },
      marks,
      buckets: this.#buckets,
      runs: [...this.#runs.values()].sort((a, b) => (runOrder(a) < runOrder(b) ? -1 : 1)),
      changesSince,
      chartsSince,
      unreadable: this.#unreadable,
    };
  }

  #addChanges(site: string, { steps }: SiteHistory, members: Member[], fields: ShownFields): void {
    const byId = groupBy(members, ({ offer }) => offer.id);
    const texts = new Map<string, string>();
    for (const step of steps) {
      const found = runOf(step);
      if (!found) continue;
      const run = remember(this.#runs, found.key, (): PageRun => ({ ...found, counts: zeroes(CHANGE_KINDS) }));
      const ofRun = runOrder(run);
      for (const change of step.changes) {
        const today = byId.get(change.id);
        const name = today?.[0].offer.name ?? nameOf(change.data) ?? shortId(change.id);
        const text = remember(texts, change.id, () => (today ? searchText(today) : foldText(`${name} ${change.id}`)));
        for (const move of movesOf(change, fields, step.publication?.fields)) {
          const size = rank(LARGEST_MOVE - Math.min(LARGEST_MOVE, Math.abs(move.share ?? 0)));
          const row = { run: run.key, site, product: today?.[0].key, name, ...move };
          // What was taken back never happened, so it is not counted among the prices that moved.
          const kind = change.retracted ? "retracted" : move.kind;
          this.#changes.add(ofRun + CHANGE_KINDS.indexOf(kind) + size + site, [[text, siteTag(site), kind], row]);
          run.counts[kind]++;
        }
      }
    }
  }

  /** Every bucket is written, also an empty one: a link to a product that is no more must find that out. */
  *#writeProducts(): Generator<[ProductDetails, Terms]> {
    let [bucket, products]: [number, ProductDetails[]] = [0, []];
    const writeUpTo = (next: number): void => {
      for (; bucket < next; bucket++, products = []) this.#output.writePart(partNames.bucket(bucket), products);
    };
    for (const members of sameKeys(this.#members.sorted())) {
      const product = productOf(members, this.#plan);
      writeUpTo(bucketOf(product.key, this.#buckets));
      products.push(product);
      yield [product, [searchText(members), ...tagsOf(product)]];
    }
    writeUpTo(this.#buckets);
  }
}

function* sameKeys(sorted: Iterable<Member>): Generator<[Member, ...Member[]]> {
  let same: [Member, ...Member[]] | undefined;
  for (const member of sorted) {
    if (same?.[0].key === member.key) same.push(member);
    else {
      if (same) yield same;
      same = [member];
    }
  }
  if (same) yield same;
}

function searchText(members: Member[]): string {
  const texts = members.flatMap(({ offer: { name = "", id }, codes, columns = {} }) => [
    name,
    shortId(id),
    ...codes,
    // A GTIN is found with any number of leading zeros.
    ...codes.filter((code) => /^\d{8,13}$/.test(code)).map((code) => code.padStart(14, "0")),
    ...Object.values(columns),
  ]);
  return [...new Set(foldText(texts.join(" ")).split(" "))].join(" ");
}

function tagsOf(product: ProductDetails): string[] {
  const ofSites = [...groupBy(product.offers, ({ site }) => site)].flatMap(([site, offers]) => [
    siteTag(site),
    ...marksOf(product, offers).map((mark) => siteTag(site, mark)),
  ]);
  return [...marksOf(product), ...ofSites];
}

function rowOf({ columns: _columns, offers, ...product }: ProductDetails): ProductRow {
  return {
    ...product,
    offers: offers.map(({ site, retailer, status, price, currency, stock, isCheapest }) => {
      return { site, retailer, status, price, currency, stock, isCheapest };
    }),
  };
}

/** "Drill 9" comes before "Drill 12". */
function nameOrder(name: string): string {
  return foldText(name).replace(/\d+/g, (digits) => digits.padStart(8, "0"));
}

/** Newest first. */
function runOrder({ at, key }: PageRun): string {
  return rank(LATEST_TIME - Date.parse(at)) + JSON.stringify(key);
}

function zeroes<Key extends string>(keys: readonly Key[]): Record<Key, number> {
  return Object.fromEntries(keys.map((key) => [key, 0])) as Record<Key, number>;
}
