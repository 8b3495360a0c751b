import { urlPolicy } from "../../extract/url-policy.ts";
import { groupBy } from "../../model/collections.ts";
import { library } from "../../model/on-demand.ts";
import { quote } from "../../model/text.ts";
import type { LintRule } from "../rule.ts";

const NAMED = 3;

/** One shop's selectors may well match something on another's pages, and read it as a price. */
export const unrelatedHosts: LintRule = function* (spec) {
  const { urls_file: file, allow } = spec.source ?? {};
  const urls = (spec.listedOrigins ?? []).map((origin) => new URL(origin));
  if (file === undefined || urls.length < 2) return;
  // A spec that lists all of these hosts in `source.allow.hosts` means to read them.
  if (allow?.hosts && urls.every(urlPolicy(spec).allowsOrigin)) return;
  const shops = [...groupBy(urls, shopOf).values()].map(([{ host }]) => quote(host));
  if (shops.length < 2) return;
  yield {
    code: "unrelated-hosts",
    severity: "warning",
    message: `${quote(file)} lists ${shops.length} shops (${shops.slice(0, NAMED).join(", ")}${shops.length > NAMED ? ", …" : ""}), and this spec's rules would run on all of them`,
    help: "name the file as `watchlist` in sitespec.yml, so that each spec takes its own rows; if they share one layout, list them in `source.allow.hosts`",
    at: ["source", "urls_file"],
  };
};

/** `shop.de`, `www.shop.co.uk` and `m.shop.de` are one shop. */
function shopOf({ host, hostname }: URL): string {
  const domain = library("tough-cookie").getPublicSuffix(hostname, { allowSpecialUseDomain: true, ignoreError: true });
  return domain?.includes(".") && !/^[\d.]+$/.test(hostname) ? domain.slice(0, domain.indexOf(".")) : host;
}
