import { urlPolicy } from "../../extract/url-policy.ts";
import { quote } from "../../model/text.ts";
import type { KeyPath } from "../../spec/yaml-file.ts";
import { resolveUrl } from "../../values/url.ts";
import type { LintRule } from "../rule.ts";

export const sourceUrls: LintRule = function* (spec) {
  if (spec.site !== "" && !resolveUrl(`https://${spec.site}/`)) {
    yield {
      code: "invalid-value",
      message: `${quote(spec.site)} is not a host name`,
      help: "write the host name alone, such as `shop.example`",
      at: ["site"],
    };
  }
  const { urls = [], before = [], sitemap } = spec.source ?? {};
  const written: [string, KeyPath][] = [
    ...urls.map((url, index): [string, KeyPath] => [url, ["source", "urls", index]]),
    ...before.map((step, index): [string, KeyPath] => [
      typeof step === "string" ? step : step.url,
      ["source", "before", index],
    ]),
  ];
  if (sitemap?.url !== undefined) written.push([sitemap.url, ["source", "sitemap", "url"]]);
  if (written.length === 0) return;
  const policy = urlPolicy(spec);
  for (const [text, at] of written) {
    const url = resolveUrl(text);
    if (!url)
      yield {
        code: "invalid-url",
        message: `${quote(text)} is not an http(s) URL`,
        help: "start it with `https://`",
        at,
      };
    else if (url.username || url.password) {
      yield {
        code: "invalid-url",
        message: "this URL holds a login, which would appear in every report",
        help: "send it as a header: `headers: { Authorization: { env: SITESPEC_LOGIN } }`",
        at,
        part: "key",
      };
    } else if (!(at[1] === "sitemap" ? policy.allowsOrigin : policy.allows)(url))
      yield {
        code: "url-not-allowed",
        message: `\`source.allow\` does not allow ${quote(text)}`,
        help:
          at[1] === "before"
            ? "add its scheme, host and path there; for a child spec on another host, set its own `before`"
            : "add its scheme, host and path there",
        at,
      };
  }
};
