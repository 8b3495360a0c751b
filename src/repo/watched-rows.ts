// Which spec takes which row of the watch list.
import { type UrlPolicy, urlPolicy } from "../extract/url-policy.ts";
import type { Diagnostic } from "../model/diagnostic.ts";
import { plural, quote } from "../model/text.ts";
import { fetchesWatchedRows, type ListedRow, namesPages, ownUrls } from "../spec/source-plan.ts";
import type { Spec } from "../spec/spec.ts";
import { resolveUrl, siteOf } from "../values/url.ts";
import type { Repository } from "./repository.ts";
import { errorOf } from "./url-list.ts";
import { rowsByHost, type WatchList } from "./watch-list.ts";

export interface WatchedRows {
  bySpec: Map<string, ListedRow[]>;
  /** Those that no spec takes. */
  uncovered: ListedRow[];
}

interface Claim {
  spec: Spec;
  policy: UrlPolicy;
  /** How closely the spec names the host. */
  fit: number;
}

const FIT = { host: 2000, hostname: 1000 };
const MAX_WARNINGS = 50;

const shared = new WeakMap<Repository, WatchedRows>();

/** The watch list's origins that are among the spec's own hosts. This asks no other spec. */
export function watchedOrigins(spec: Spec, { byOrigin }: WatchList): string[] {
  if (byOrigin.size === 0) return [];
  const fitOf = hostFit(spec);
  return [...byOrigin.keys()].filter((origin) => fitOf(origin) > 0).sort();
}

/** A row goes to the spec that names it most closely. Specs that tie, such as two stores of one shop, all take it. */
export function watchedRows(repository: Repository): WatchedRows {
  const known = shared.get(repository);
  if (known) return known;
  const { rows, byOrigin } = repository.watchList;
  const claims = new Map<string, Claim[]>([...byOrigin.keys()].map((origin) => [origin, []]));
  for (const spec of rows.length > 0 ? repository.names.flatMap((name) => repository.load(name).resolved ?? []) : []) {
    const [fitOf, policy] = [hostFit(spec), urlPolicy(spec)];
    for (const origin of spec.listedOrigins ?? [])
      if (fitOf(origin) > 0) claims.get(origin)?.push({ spec, policy, fit: fitOf(origin) });
  }
  const taken: WatchedRows = { bySpec: new Map(repository.names.map((name) => [name, []])), uncovered: [] };
  for (const row of rows) {
    const url = new URL(row.url);
    const takers = takersOf(repository, url, claims.get(url.origin) ?? []);
    for (const { name } of takers) taken.bySpec.get(name)?.push(row);
    if (takers.length === 0) taken.uncovered.push(row);
  }
  shared.set(repository, taken);
  return taken;
}

function takersOf(repository: Repository, url: URL, claims: Claim[]): Spec[] {
  // A listing spec does not fetch its rows but looks them up in its listings, so its `allow.paths` do not apply to
  // them.
  const allowed = claims.filter(({ spec, policy }) =>
    (fetchesWatchedRows(spec) ? policy.allows : policy.allowsOrigin)(url),
  );
  const merits: ((claim: Claim) => number)[] = [
    ({ fit }) => fit,
    ({ spec }) => Number(fetchesWatchedRows(spec)),
    ({ spec }) =>
      Math.max(
        0,
        ...(spec.source?.allow?.paths ?? []).map((path) => (url.pathname.startsWith(path) ? path.length : 0)),
      ),
  ];
  const closest = merits.reduce((left, merit) => {
    const best = left.length > 1 && Math.max(...left.map(merit));
    return best === false ? left : left.filter((claim) => merit(claim) === best);
  }, allowed);
  const specs = closest.map(({ spec }) => spec);
  const parents = specs.flatMap(({ extends: parent }) =>
    parent === undefined ? [] : [parent, repository.load(parent).own?.extends],
  );
  // A parent with no pages of its own only provides rules, so its child on the same host gets the rows.
  return specs.filter((spec) => namesPages(spec) || !parents.includes(spec.name));
}

/** 0 for an origin that is not the spec's. A subdomain fits the longer of two sites better. */
function hostFit(spec: Spec): (origin: string) => number {
  const named = [spec.site, ...(spec.source?.allow?.hosts ?? [])].map((host) => `https://${host.replace(/^\*\./, "")}`);
  const sites = named.flatMap((url) => resolveUrl(url)?.host ?? []).map(siteOf);
  const spelled = ownUrls(spec)
    .flatMap((url) => resolveUrl(url)?.host ?? [])
    .map(siteOf);
  return (origin) => {
    const host = siteOf(origin.slice(origin.indexOf("//") + 2));
    const hostname = host.replace(/:\d+$/, "");
    if (sites.includes(host) || spelled.includes(host)) return FIT.host;
    if (sites.includes(hostname)) return FIT.hostname;
    return Math.max(0, ...sites.map((site) => (hostname.endsWith(`.${site}`) ? site.length : 0)));
  };
}

/** For `lint`, `check` and `status`: why the sheet cannot be read, and each row that will never have a price. */
export function watchListDiagnostics(repository: Repository): Diagnostic[] {
  const { path: file, rows: all, errors, unusable } = repository.watchList;
  if (file === undefined || errors.length > 0) return errors;
  if (all.length + unusable.length === 0)
    return [
      {
        code: "invalid-url-list",
        severity: "warning",
        message: "the watch list has no rows",
        help: "add a row for each product",
        file,
      },
    ];
  const invalid = unusable
    .slice(0, MAX_WARNINGS)
    .map((row): Diagnostic => ({ ...errorOf(file, row), severity: "warning" }));
  const last = invalid.at(-1);
  if (last && unusable.length > MAX_WARNINGS)
    last.message += `; ${unusable.length - MAX_WARNINGS} later rows are of no use either`;
  const uncovered = [...rowsByHost(watchedRows(repository).uncovered)].map(([host, rows]): Diagnostic => {
    const [{ line }] = rows;
    return {
      code: "uncovered-rows",
      severity: "warning",
      message: `no spec covers ${plural(rows.length, "row")} of ${quote(host)}`,
      help: "draft one with `sitespec new --from`, or check the URL, and the `site` and `source.allow` of the shop's spec",
      file,
      line,
    };
  });
  return [...invalid, ...uncovered];
}
