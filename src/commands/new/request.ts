import { isSendable } from "../../fetch/credentials.ts";
import { SitespecError } from "../../model/diagnostic.ts";
import type { DiagnosticCode } from "../../model/diagnostic-code.ts";
import type { CatalogueSource } from "../../model/draft.ts";
import { suggestChoice } from "../../model/spelling.ts";
import { quote, shellWord } from "../../model/text.ts";
import { type LoadedSpec, MAX_LEVELS, requireSpec } from "../../repo/load-spec.ts";
import type { Repository } from "../../repo/repository.ts";
import { isReservedHeader, type Source } from "../../spec/source-format.ts";
import type { TypedExample } from "../../suggest/draft/examples.ts";
import { separatorRole } from "../../values/locale.ts";
import { resolveUrl } from "../../values/url.ts";

/** What holds for one spec and for a whole sheet of them. */
export interface DraftRequest {
  /** Default: what the pages declare, where their prices bear it out. */
  locale?: string;
  /** To send with each request and to write into the spec, each as `Name: value` or `Name: { env: SITESPEC_NAME }`. */
  headers?: string[];
  /** A spec to inherit from. The draft then states only what differs. */
  extends?: string;
  /** One record a variant. Default: for a whole catalogue, and for a sheet that names variants. */
  variants?: boolean;
}

export interface NewRequest extends DraftRequest {
  /** The spec's name, and so its file's. */
  name: string;
  /** Pages to fetch, draft from and archive; or one home page or sitemap, for the whole catalogue. */
  urls?: string[];
  /** Values that the pages show, each as `field=value`. */
  examples?: string[];
  /** Default: the host of the first page. */
  site?: string;
  /** How to find the products from a home page. Default: the one that takes the fewest requests. */
  source?: CatalogueSource;
  /** Whether each page holds many records. Default: told from the pages. */
  listing?: boolean;
}

const SECRET_HEADER = /auth|key|token|secret|passw|session|signature/i;
/** Other cookies choose a store or a currency, and belong in the spec. */
const SECRET_COOKIE = /(auth|token|sess|sid|login|logged)[^=;]*=/i;

/** Refuses before any page is fetched. */
export function checkRequest(
  repository: Repository,
  { name, urls = [], site, locale, source, listing }: NewRequest,
): void {
  if (!/^[\p{L}\d][\p{L}\d._-]{0,99}$/u.test(name) || /^(sitespec|meta)$|\.(ya?ml|json)$/i.test(name))
    refuse(
      "invalid-name",
      `${quote(name)} cannot be a spec's name`,
      "give a short name first, as in `sitespec new shop <URL…>`",
    );
  // Windows and macOS would write `Shop.yml` over `shop.yml`.
  const [, [existing] = []] =
    [...repository.specFiles].find(([other]) => other.toLowerCase() === name.normalize("NFC").toLowerCase()) ?? [];
  if (existing !== undefined)
    refuse(
      "spec-exists",
      `${quote(existing)} already exists`,
      `choose another name, or mend it with ${quote(`sitespec repair ${shellWord(name)}`)}`,
    );
  const notUrl = urls.find((url) => !resolveUrl(url));
  if (notUrl !== undefined)
    refuse(
      "invalid-url",
      `${quote(notUrl)} is not an http(s) URL`,
      `start it with \`https://\`; saved pages go in ${quote(repository.fixtureFolder(name))}`,
    );
  if (site !== undefined && !/^[^\s/@?#]+$/.test(site))
    refuse("invalid-value", `${quote(site)} is not a host name`, "write it as in `--site shop.example`");
  if (source !== undefined && (urls.length !== 1 || listing !== undefined))
    refuse("invalid-value", "`--source` is for a whole catalogue", "give the home page alone, and no `--listing`");
  checkLocale(locale);
}

export function checkLocale(locale: string | undefined): void {
  if (locale !== undefined && separatorRole(",", locale) === undefined && separatorRole(".", locale) === undefined)
    refuse("unknown-locale", `${quote(locale)} is not a known locale`, "write it as in `--locale de-DE`");
}

export function typedExamples({ examples = [] }: NewRequest): TypedExample[] {
  return examples.map((example) => {
    const [, field, text] = /^\s*([a-z]\w*)\s*=\s*(\S.*)$/is.exec(example) ?? [];
    if (field !== undefined && text !== undefined) return { field, text };
    throw new SitespecError({
      code: "invalid-example",
      message: `${quote(example)} is not a field and a value`,
      help: "write it as in `--example price=49,99`",
    });
  });
}

/** No message repeats a value, which may be a secret. */
export function typedHeaders({ headers = [] }: DraftRequest): Source["headers"] {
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

export function parentOf(repository: Repository, { extends: name }: DraftRequest): LoadedSpec | undefined {
  if (name === undefined) return undefined;
  if (!repository.specFiles.has(name))
    refuse("unknown-parent", `there is no spec named ${quote(name)}`, suggestChoice(name, repository.names));
  const parent = repository.load(name);
  const { extends: above } = requireSpec(parent);
  if (above !== undefined && repository.load(above).own?.extends !== undefined)
    refuse("extends-too-deep", `${quote(name)} is the last of ${MAX_LEVELS} levels`, `extend ${quote(above)} instead`);
  return parent;
}

function refuse(code: DiagnosticCode, message: string, help: string | undefined): never {
  throw new SitespecError({ code, message, help });
}
