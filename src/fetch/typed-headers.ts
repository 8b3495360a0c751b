import { SitespecError } from "../model/diagnostic.ts";
import type { DiagnosticCode } from "../model/diagnostic-code.ts";
import { quote } from "../model/text.ts";
import { isReservedHeader, type SourceRules } from "../spec/source-format.ts";
import { isSendable } from "./credentials.ts";

const SECRET_HEADER = /auth|key|token|secret|passw|session|signature/i;

/** Other cookies choose a store or a currency, and belong in the spec. */
const SECRET_COOKIE = /(auth|token|sess|sid|login|logged)[^=;]*=/i;

/** Reads the `--header` options of `new`. No message repeats a value, which may be a secret. */
export function typedHeaders(headers: string[] = []): SourceRules["headers"] {
  const entries = headers.map((header) => {
    const [, name = "", value = ""] = /^\s*([^\s:]+)\s*:\s*(\S.*?)\s*$/s.exec(header) ?? [];
    const [, env] = /^\{\s*env\s*:\s*(\S+?)\s*\}$/.exec(value) ?? [];
    const asSecret = `put the value in a variable, and write ${quote(`--header "${name}: { env: SITESPEC_NAME }"`)}`;
    if (!isSendable(name, value))
      refuse("invalid-header", "a `--header` cannot be sent", 'write it as in `--header "Accept-Language: de"`');
    if (isReservedHeader(name))
      refuse(
        "reserved-header",
        `sitespec sets ${quote(name)} itself`,
        "`contact` in sitespec.yml goes into the User-Agent",
      );
    if (env !== undefined && !/^SITESPEC_[A-Z\d_]+$/.test(env))
      refuse("invalid-header", "a secret's variable must be named `SITESPEC_…`", asSecret);
    if (env === undefined && (SECRET_HEADER.test(name) || (/^cookie$/i.test(name) && SECRET_COOKIE.test(value))))
      refuse("secret-in-spec", `the value of ${quote(name)} would be written into the spec`, asSecret);
    return [name, env === undefined ? value : { env }];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function refuse(code: DiagnosticCode, message: string, help: string): never {
  throw new SitespecError({ code, message, help });
}
