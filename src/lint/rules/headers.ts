import { quote } from "../../model/text.ts";
import { isReservedHeader } from "../../spec/source-format.ts";
import type { LintRule } from "../rule.ts";

export const headers: LintRule = function* ({ source }) {
  for (const [name, value] of Object.entries(source?.headers ?? {})) {
    const at = ["source", "headers", name];
    if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name) || (typeof value === "string" && /[^\t -~\u0080-\u00ff]/.test(value))) {
      yield {
        code: "invalid-header",
        message: `${quote(name)} cannot be sent as a header`,
        help: "use a name without spaces, and one line of Latin-1 text as the value",
        at,
        part: "key",
      };
    } else if (isReservedHeader(name)) {
      yield {
        code: "reserved-header",
        severity: "warning",
        message: `sitespec sets ${quote(name)} itself, so this is ignored`,
        help: "remove it; `contact` in sitespec.yml goes into the User-Agent",
        at,
        part: "key",
      };
    }
  }
};
