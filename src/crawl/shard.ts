import { sha256 } from "../model/canonical.ts";
import { SitespecError } from "../model/diagnostic.ts";
import { quote } from "../model/text.ts";
import type { LoadedSpec } from "../spec/loaded-spec.ts";
import { ownUrls } from "../spec/source-plan.ts";
import { resolveUrl, siteOf } from "../values/url.ts";

/** The host that a site's requests go to. A broken spec may not say, and then its name stands in. */
export function hostOf({ name, resolved: spec }: LoadedSpec): string {
  const url = spec && resolveUrl(ownUrls(spec)[0] ?? spec.listedOrigins?.[0] ?? "");
  return siteOf(url?.host ?? spec?.site ?? name);
}

/** Whether a host belongs to the shard `i/n`. That depends on no other host, so adding a site moves none. */
export function shardFilter(shard = "1/1"): (host: string) => boolean {
  const [, index = 0, total = 0] = (/^\s*(\d+)\s*\/\s*(\d+)\s*$/.exec(shard) ?? []).map(Number);
  if (index < 1 || index > total) {
    throw new SitespecError({
      code: "invalid-shard",
      message: `${quote(shard)} is not a shard`,
      help: "write it as `i/n`, with i from 1 to n: `2/4`",
    });
  }
  return (host) => Number.parseInt(sha256(host).slice(0, 8), 16) % total === index - 1;
}
