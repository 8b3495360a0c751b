import { urlPolicy } from "../../extract/url-policy.ts";
import { quote } from "../../model/text.ts";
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
  if (!spec.source?.urls) return;
  const policy = urlPolicy(spec);
  for (const [index, text] of spec.source.urls.entries()) {
    const at = ["source", "urls", index];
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
    } else if (!policy.allows(url))
      yield {
        code: "url-not-allowed",
        message: `\`source.allow\` does not allow ${quote(text)}`,
        help: "add its scheme, host and path there",
        at,
      };
  }
};
