import type { Diagnostic } from "../../model/diagnostic.ts";
import { addressesOf } from "../../product/page-identity.ts";
import { resolveUrl, siteOf } from "../../values/url.ts";
import type { ExamplePage } from "../example.ts";

export function siteNamedBy(urls: string[], stored: ExamplePage[]): string | undefined {
  const stated = stored.flatMap(({ expected }) => [expected.url, expected.records?.[0]?.url]);
  const given = [...urls, ...stated].map((url) => resolveUrl(String(url))).find(Boolean);
  const url = given ?? (stored[0] && addressesOf(stored[0].page).find(({ host }) => !host.endsWith(".invalid")));
  return url && siteOf(url.host);
}

export function unknownSite(file: string): Diagnostic {
  return {
    code: "site-unknown",
    severity: "warning",
    message: "no page says where it came from, so `site` is a placeholder",
    help: "set `site` to the shop's host name",
    file,
  };
}

export function placeholderSite(name: string): string {
  return `${name.toLowerCase().replace(/[^a-z\d]+/g, "-")}.example`;
}
