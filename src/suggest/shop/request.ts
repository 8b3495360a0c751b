// What a person asks of `new`, and the requests that are refused before any page is fetched.

import { SitespecError } from "../../model/diagnostic.ts";
import type { DiagnosticCode } from "../../model/diagnostic-code.ts";
import type { CatalogueSource } from "../../model/draft.ts";
import { messageOf, quote, shellWord } from "../../model/text.ts";
import { compileSelector } from "../../page/selector.ts";
import { isDeviceName } from "../../spec/fixture-name.ts";
import type { SourceRules } from "../../spec/source-format.ts";
import { separatorRole } from "../../values/locale.ts";
import { resolveUrl } from "../../values/url.ts";
import type { TypedExample } from "../draft/examples.ts";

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
  /** For pages that scripts fill in: load them in a browser, and wait until this CSS selector matches. */
  render?: string;
}

/** `specFiles` are the repository's specs, by name. */
export function checkRequest(
  { name, urls = [], site, locale, source, listing, render }: NewRequest,
  specFiles: ReadonlyMap<string, string[]>,
  fixtureFolder: string,
): void {
  if (!/^[\p{L}\d][\p{L}\d._-]{0,99}$/u.test(name) || /\.(ya?ml|json)$/i.test(name) || isReserved(name))
    refuse(
      "invalid-name",
      `${quote(name)} cannot be a spec's name`,
      "give a short name first, as in `sitespec new shop <URL…>`",
    );
  // Windows and macOS would write `Shop.yml` over `shop.yml`.
  const [, [existing] = []] =
    [...specFiles].find(([other]) => other.toLowerCase() === name.normalize("NFC").toLowerCase()) ?? [];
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
      `start it with \`https://\`; saved pages go in ${quote(fixtureFolder)}`,
    );
  if (site !== undefined && !/^[^\s/@?#]+$/.test(site))
    refuse("invalid-value", `${quote(site)} is not a host name`, "write it as in `--site shop.example`");
  if (source !== undefined && (urls.length !== 1 || listing !== undefined))
    refuse("invalid-value", "`--source` is for a whole catalogue", "give the home page alone, and no `--listing`");
  if (source !== undefined && render !== undefined)
    refuse("invalid-value", "`--render` finds no catalogue", "give the URLs of a few product pages, and no `--source`");
  try {
    if (render !== undefined) compileSelector(render);
  } catch (error) {
    refuse(
      "invalid-value",
      `\`--render\` needs a CSS selector: ${messageOf(error)}`,
      "write it as in `--render .price`",
    );
  }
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

function isReserved(name: string): boolean {
  return /^(sitespec|meta)$/i.test(name) || isDeviceName(name);
}

function refuse(code: DiagnosticCode, message: string, help: string | undefined): never {
  throw new SitespecError({ code, message, help });
}

/** A secret belongs to one shop, and must not be sent to the sheet's other hosts. */
export function refuseSharedSecret(headers: NonNullable<SourceRules["headers"]>, sites: string[]): void {
  const [name] = Object.entries(headers).find(([, value]) => typeof value !== "string") ?? [];
  if (name === undefined || sites.length < 2) return;
  throw new SitespecError({
    code: "secret-for-many-hosts",
    message: `the secret in ${quote(name)} would be sent to ${sites.length} hosts, such as ${quote(sites[0])} and ${quote(sites[1])}`,
    help: "draft the shop that it is for with `sitespec new <name> <URL…>`, and then the others without it",
  });
}

/** `shop-example` for `shop.example`. */
export function freeName(site: string, taken: Set<string>): string {
  const wanted = site
    .replace(/[^a-z\d]+/g, "-")
    .replace(/^-|-$/g, "")
    .slice(0, 90);
  let name = wanted;
  for (let copy = 2; taken.has(name) || isReserved(name); copy++) name = `${wanted}-${copy}`;
  taken.add(name);
  return name;
}
