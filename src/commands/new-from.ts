// `new --from`: a spec for each host of the watch list that has none.
import { realpathSync } from "node:fs";
import { relative, resolve } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import pLimit from "p-limit";
import { pageKey } from "../crawl/redirect.ts";
import { spread } from "../crawl/targets.ts";
import { groupBy } from "../model/collections.ts";
import { SitespecError } from "../model/diagnostic.ts";
import type { DraftedSite, DraftReport, FleetDraftReport } from "../model/draft.ts";
import { quote } from "../model/text.ts";
import { type DiskRepository, openRepository } from "../repo/open.ts";
import { CONFIG_FILES, Repository } from "../repo/repository.ts";
import { readTextFile } from "../repo/text-file.ts";
import { requireReadable, rowsByHost } from "../repo/watch-list.ts";
import { watchedRows, watchListDiagnostics } from "../repo/watched-rows.ts";
import { withSetting } from "../spec/edit.ts";
import type { Source } from "../spec/source-format.ts";
import type { ListedRow } from "../spec/source-plan.ts";
import { YamlFile } from "../spec/yaml-file.ts";
import { kindOfPage } from "../suggest/draft/pages.ts";
import { meansVariant } from "../suggest/draft/variants.ts";
import type { ExamplePage } from "../suggest/example.ts";
import { fixturePages } from "./authoring/example-pages.ts";
import { openFetchers } from "./fetchers.ts";
import { draftShop, writeDraft } from "./new/draft-shop.ts";
import type { Found } from "./new/found.ts";
import { checkLocale, type DraftRequest, parentOf, typedHeaders } from "./new/request.ts";
import { ShopVisit } from "./new/shop-visit.ts";
import type { JobOptions } from "./options.ts";

export interface NewFromOptions extends JobOptions, DraftRequest {
  /** The sheet, from `cwd`. Default: the `watchlist` of sitespec.yml. */
  from?: string;
  /** Hears of each host as it is done, and how many there are. */
  onSite?(site: DraftedSite, total: number): void;
}

const HOSTS_AT_ONCE = 16;
const ROWS_SAMPLED = 20;
const MIN_PAGES = 3;

/** Drafts the specs that the sheet lacks, and makes it the watch list. It overwrites no spec. */
export async function newSpecs(options: NewFromOptions): Promise<FleetDraftReport> {
  checkLocale(options.locale);
  const { repository, becameWatchList } = withWatchList(options);
  const [headers, parent] = [typedHeaders(options), parentOf(repository, options)];
  if (parent?.spec?.source?.follow || parent?.spec?.source?.next)
    throw new SitespecError({
      code: "parent-reads-listings",
      message: `${quote(parent.name)} starts from listings, so its twins would take the sheet's rows for listings`,
      help: "extend a spec that reads product pages",
    });
  const hosts = [...rowsByHost(watchedRows(repository).uncovered)];
  refuseSharedSecret(
    { ...parent?.spec?.source?.headers, ...headers },
    hosts.map(([site]) => site),
  );
  becameWatchList?.();
  const fetchers = openFetchers(repository);
  const taken = new Set(repository.names.map((name) => name.toLowerCase()));
  const drafting = pLimit(1);

  const draftHost = async (site: string, rows: ListedRow[]): Promise<DraftedSite> => {
    const name = freeName(site, taken);
    const shop = new ShopVisit(repository, fetchers, { name, site, urls: rows.map(({ url }) => url), headers, parent });
    const found = await sampleRows(shop, rows);
    // Drafting holds the thread. Between two drafts, the other hosts' replies must be read before they time out.
    return drafting(async () => {
      await nextTurn();
      try {
        const variants = options.variants ?? namesVariants(rows, found.pages);
        const draft = await draftShop(shop, found, {
          stored: fixturePages(repository, name).filter(({ expected }) => !expected.retired),
          locale: options.locale,
          variants,
        });
        if (found.listing) draft.file.page = { role: "listing", ...draft.file.page };
        // Written without a price, the spec would cover its rows and never read them.
        if (!draft.fields.some((field) => field.name === "price"))
          Object.assign(draft, { fields: [], missing: ["price"] });
        return { site, name, rows: rows.length, draft: writeDraft(repository, name, draft, found), problems: [] };
      } catch (error) {
        if (!(error instanceof SitespecError)) throw error;
        return { site, name, rows: rows.length, problems: error.diagnostics };
      }
    });
  };
  try {
    const sites = await pLimit(HOSTS_AT_ONCE).map(hosts, async ([site, rows]) => {
      const drafted = await draftHost(site, rows);
      options.onSite?.(drafted, hosts.length);
      return drafted;
    });
    return reportOf(openRepository(options.cwd), sites, becameWatchList !== undefined);
  } finally {
    await fetchers.close();
  }
}

/** A secret is one shop's, and a sheet names its competitors too. */
function refuseSharedSecret(headers: NonNullable<Source["headers"]>, sites: string[]): void {
  const [name] = Object.entries(headers).find(([, value]) => typeof value !== "string") ?? [];
  if (name === undefined || sites.length < 2) return;
  throw new SitespecError({
    code: "secret-for-many-hosts",
    message: `the secret in ${quote(name)} would be sent to ${sites.length} hosts, such as ${quote(sites[0])} and ${quote(sites[1])}`,
    help: "draft the shop that it is for with `sitespec new <name> <URL…>`, and then the others without it",
  });
}

/** `becameWatchList` writes the setting, where sitespec.yml lacks it. */
function withWatchList({ cwd = ".", from }: NewFromOptions): { repository: DiskRepository; becameWatchList?(): void } {
  const { tree, config, watchList } = openRepository(cwd);
  const path =
    from === undefined
      ? watchList.path
      : relative(tree.root, resolve(realpathSync.native(cwd), from)).replaceAll("\\", "/");
  if (path === undefined)
    throw new SitespecError({
      code: "no-watch-list",
      message: "no sheet was given",
      help: "name it, as in `--from watchlist.csv`",
    });
  if (watchList.path !== undefined && watchList.path !== path)
    throw new SitespecError({
      code: "other-watch-list",
      message: `the watch list is ${quote(watchList.path)}, and there is only one`,
      help: "add the rows to it, or change `watchlist` in sitespec.yml",
    });
  const repository = new Repository(tree, { ...config, watchlist: path });
  requireReadable(repository.watchList);
  if (watchList.path !== undefined) return { repository };
  const file = CONFIG_FILES.find((name) => tree.read(name)) ?? "sitespec.yml";
  const text = withSetting(new YamlFile(file, readTextFile(tree, file) ?? ""), "watchlist", path);
  return { repository, becameWatchList: () => tree.write(file, text) };
}

/** `shop-example` for `shop.example`. */
function freeName(site: string, taken: Set<string>): string {
  const wanted = site
    .replace(/[^a-z\d]+/g, "-")
    .replace(/^-|-$/g, "")
    .slice(0, 90);
  let name = wanted;
  for (let copy = 2; taken.has(name) || /^(sitespec|meta)$/.test(name); copy++) name = `${wanted}-${copy}`;
  taken.add(name);
  return name;
}

/** A sheet has dead rows, and the odd category. Neither may shape the rules, unless the shop has only categories. */
async function sampleRows(shop: ShopVisit, rows: ListedRow[]): Promise<Found> {
  const pages = [...groupBy(rows, ({ url }) => pageKey(url)).values()];
  // Rows that share a page are likely to be its variants.
  const shared = pages.filter((same) => same.length > 1).slice(0, MIN_PAGES);
  // So are the few rows that fill a column, or have a parameter, which the others lack.
  const kinds = [...groupBy(pages, ([row]) => shapeOf(row)).values()].sort((a, b) => a.length - b.length);
  const unusual = kinds.flatMap((same) => same.slice(0, 2)).slice(0, ROWS_SAMPLED / 2);
  const chosen = [...new Set([...shared, ...(kinds.length > 1 ? unusual : [])])];
  const others = pages.filter((same) => !chosen.includes(same));
  const urls = [...chosen, ...spread(others, ROWS_SAMPLED - chosen.length)].map(([{ url }]) => url);
  let fetched = await shop.fetch(urls);
  const ofKind = (kind: string): ExamplePage[] => fetched.pages.filter((one) => kindOfPage(one) === kind);
  if (ofKind("product").length < MIN_PAGES) {
    const rest = pages.map(([{ url }]) => url).filter((url) => !urls.includes(url));
    fetched = await shop.fetch([...urls, ...spread(rest, ROWS_SAMPLED)]);
  }
  const kind = ["product", "listing"].find((one) => ofKind(one).length > 0) ?? "other";
  const odd = fetched.pages
    .filter((one) => kindOfPage(one) !== kind)
    .map((one) => ({ page: one.page.input.source, reason: NOT_A_PRODUCT[kindOfPage(one)] }));
  return { pages: ofKind(kind), failed: [...fetched.failed, ...odd], listing: kind === "listing", source: {} };
}

function shapeOf({ url, columns }: ListedRow): string {
  const filled = Object.keys(columns).filter((column) => columns[column] !== "");
  return [...filled, ...new URL(pageKey(url)).searchParams.keys()].join();
}

const NOT_A_PRODUCT = {
  product: "",
  listing: "it lists several products",
  "not-found": "it says that the product was not found",
  wall: "the page is a wall",
  other: "it shows no product",
};

function namesVariants(rows: ListedRow[], pages: ExamplePage[]): boolean {
  const byPage = groupBy(rows, ({ url }) => pageKey(url));
  return pages.some((one) => byPage.get(pageKey(one.page.input.source))?.some((row) => meansVariant(row, one)));
}

function reportOf(repository: DiskRepository, drafted: DraftedSite[], isNew: boolean): FleetDraftReport {
  const linted = (draft: DraftReport): DraftReport => ({
    ...draft,
    diagnostics: [...repository.load(draft.name).diagnostics, ...draft.diagnostics],
  });
  const { path = "", rows, unusable } = repository.watchList;
  return {
    watchList: { file: path, rows: rows.length + unusable.length, isNew },
    sites: drafted.map((site) => ({ ...site, draft: site.draft && linted(site.draft) })),
    diagnostics: watchListDiagnostics(repository).filter(({ code }) => code !== "uncovered-rows"),
  };
}
