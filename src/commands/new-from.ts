// `new --from`: a spec for each host of the watch list that has none.

import { realpathSync } from "node:fs";
import { relative, resolve } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import pLimit from "p-limit";
import { typedHeaders } from "../fetch/typed-headers.ts";
import { SitespecError } from "../model/diagnostic.ts";
import type { DraftedSite, DraftReport, FleetDraftReport } from "../model/draft.ts";
import { quote } from "../model/text.ts";
import { fixturePages } from "../repo/example-pages.ts";
import { type DiskRepository, openRepository } from "../repo/open.ts";
import { CONFIG_FILES, Repository } from "../repo/repository.ts";
import { checkOutFixtures } from "../repo/sparse.ts";
import { readTextFile } from "../repo/text-file.ts";
import { requireReadable, rowsByHost } from "../repo/watch-list.ts";
import { watchedRows, watchListDiagnostics } from "../repo/watched-rows.ts";
import { withSetting } from "../spec/edit.ts";
import { YamlFile } from "../spec/yaml-file.ts";
import { draftShop } from "../suggest/shop/draft-shop.ts";
import { checkLocale, type DraftRequest, freeName, refuseSharedSecret } from "../suggest/shop/request.ts";
import { namesVariants, sampleRows } from "../suggest/shop/rows.ts";
import { openFetchers } from "./fetchers.ts";
import { parentOf } from "./new/parent.ts";
import { ShopVisit } from "./new/shop-visit.ts";
import { writeDraft } from "./new/write-draft.ts";
import type { JobOptions } from "./options.ts";

export interface NewFromOptions extends JobOptions, DraftRequest {
  /** The sheet, from `cwd`. Default: the `watchlist` of sitespec.yml. */
  from?: string;
  /** Hears of each host as it is done, and how many there are. */
  onSite?(site: DraftedSite, total: number): void;
}

const HOSTS_AT_ONCE = 16;

/** Drafts the specs that the sheet lacks, and makes it the watch list. It overwrites no spec. */
export async function newSpecs(options: NewFromOptions): Promise<FleetDraftReport> {
  checkLocale(options.locale);
  const { repository, becameWatchList } = withWatchList(options);
  const [headers, parent] = [typedHeaders(options.headers), parentOf(repository, options)];
  if (parent?.spec?.source?.follow || parent?.spec?.source?.next)
    throw new SitespecError({
      code: "parent-reads-listings",
      message: `${quote(parent.name)} starts from listings, so its twins would take the sheet's rows for listings`,
      help: "extend a spec that reads product pages",
    });
  const taken = new Set(repository.names.map((name) => name.toLowerCase()));
  const hosts = Array.from(rowsByHost(watchedRows(repository).uncovered), ([site, rows]) => ({
    site,
    rows,
    name: freeName(site, taken),
  }));
  refuseSharedSecret(
    { ...parent?.spec?.source?.headers, ...headers },
    hosts.map(({ site }) => site),
  );
  await checkOutFixtures(
    repository,
    hosts.map(({ name }) => name),
  );
  becameWatchList?.();
  const fetchers = openFetchers(repository);
  const drafting = pLimit(1);

  const draftHost = async ({ site, rows, name }: (typeof hosts)[number]): Promise<DraftedSite> => {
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
    const sites = await pLimit(HOSTS_AT_ONCE).map(hosts, async (host) => {
      const drafted = await draftHost(host);
      options.onSite?.(drafted, hosts.length);
      return drafted;
    });
    return reportOf(openRepository(options.cwd), sites, becameWatchList !== undefined);
  } finally {
    await fetchers.close();
  }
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
