import { urlPolicy } from "../../extract/url-policy.ts";
import { quote, withoutTypedLogin } from "../../model/text.ts";
import type { KeyPath } from "../../spec/yaml-file.ts";
import { loginProblem, resolveUrl } from "../../values/url.ts";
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
    const login = url && loginProblem(url);
    if (!url)
      yield {
        code: "invalid-url",
        message: `${quote(withoutTypedLogin(text))} is not an http(s) URL`,
        help: "start it with `https://`",
        at,
      };
    else if (login) yield { code: "invalid-url", ...login, at, part: "key" };
    else if (!(at[1] === "sitemap" ? policy.allowsOrigin : policy.allows)(url))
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
