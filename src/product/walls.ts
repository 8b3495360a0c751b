import { decodeHTML } from "entities/decode";
import type { Page } from "../page/page.ts";
import { anyOf } from "../values/phrases.ts";
import { foldText } from "../values/text.ts";
import { isBuyButtonText } from "./shown/regions.ts";
import { stateOf } from "./shown/stock.ts";
import type { Run } from "./shown/text.ts";
import { viewOf } from "./view.ts";
import * as signs from "./vocabulary/walls.ts";

/** Walls are small. A larger page is looked at only when its title is a wall's, as with a block page that inlines its fonts. */
const MAX_BYTES = 100_000;
const HEAD_BYTES = 4096;
const MAX_TEXT = 3000;
const MAX_LINKS = 40;
const MAX_TEXT_BESIDE_WIDGET = 150;

const CONSENT_URL = /^https?:\/\/(?:consent|guce|myprivacy)\.[^/]+\.[a-z]+\//;
const NOT_SHOWN =
  /<(script|style|svg|template(?![^<>]{0,200}shadowroot)|title)\b[\s\S]*?(?:<\/\1\s*>|$)|<!--[\s\S]*?(?:-->|$)|<[^>]*>?/gi;
const TITLE = /<title[^<>]{0,200}>([^<]{0,400})</i;
const HEADING = /<h1\b[^<>]{0,400}>([\s\S]{0,600}?)<\/h1/i;
const PRODUCT_MARKUP =
  /schema\.org\/(?:Product|Offer)|"@type"\s?:\s?\[?"(?:Product|Offer)|(?:og|product):price|["']\w{0,20}(?:[pP]rice\w{0,20}|sku)\\?["']\s?:|\s(?:class|id|itemprop)=["']?[^"'<>=]{0,80}(?:price|sku)\b|data-price/;
const BARE_PRICE = /(?:^| )\d{1,6}[.,]\d\d(?: |$)/;
const JSON_REFUSAL =
  /"(?:error|message|reason|code|type|status)\w{0,9}"\s?:\s?"[^"]{0,80}(?:captcha|bot[ _]detect|challenge[ _]required|access[ _]denied)|"captcha_?(?:required"\s?:\s?true|url")/i;

const TITLES = {
  "challenge page": new RegExp(`^${anyOf(signs.CHALLENGE_TITLES)}$`),
  "consent page": new RegExp(`^${anyOf(signs.CONSENT_TITLES)}$`),
};
const SENTENCE = new RegExp(anyOf(signs.CHALLENGE_SENTENCES));

/** The name of the challenge, CAPTCHA or consent wall that this page is, if it is one. It parses only a page that looks like one. */
export function detectWall(page: Page): string | undefined {
  const { bytes, url = "" } = page.input;
  if (CONSENT_URL.test(url)) return "consent page";
  if (bytes.length > MAX_BYTES) {
    const head = Buffer.from(bytes.buffer, bytes.byteOffset, HEAD_BYTES).toString();
    if (!wallTitled(TITLE.exec(head)?.[1])) return undefined;
  }
  return page.memo("wall", () => wallIn(page));
}

/** A wall shows a sign of one, says little, and offers nothing for sale. */
function wallIn(page: Page): string | undefined {
  const source = page.text;
  if (PRODUCT_MARKUP.test(source)) return undefined;
  const shown = decodeHTML(source.replace(NOT_SHOWN, " ").replace(/\s+/g, " ").trim());
  if (shown.length > MAX_TEXT) return undefined;
  const isJson = /^\s*[{[]/.test(source);
  const name = nameOfMatch(signs.VENDOR_SIGNS, source) ?? (isJson ? jsonWall(source) : wordedWall(source, shown));
  return name && !offersSomething(page, shown) ? name : undefined;
}

function jsonWall(source: string): string | undefined {
  return JSON_REFUSAL.test(source) ? "challenge reply" : undefined;
}

function wordedWall(source: string, shown: string): string | undefined {
  if (source.split(/<a\s/i, MAX_LINKS + 1).length > MAX_LINKS) return undefined;
  const title = TITLE.exec(source)?.[1]?.trim();
  if (!title && !shown) return nameOfMatch(signs.SENSOR_SIGNS, source);
  // A second heading means that the first may be a banner's, above an ordinary page.
  const heading =
    source.split(/<h1\b/i, 3).length === 2 ? HEADING.exec(source)?.[1]?.replace(NOT_SHOWN, " ") : undefined;
  const titled = wallTitled(title) ?? wallTitled(heading);
  if (titled) return titled;
  if (SENTENCE.test(foldText(`${title ?? ""} ${shown}`))) return "challenge page";
  return !heading && shown.length < MAX_TEXT_BESIDE_WIDGET && signs.CAPTCHA_WIDGET.test(source)
    ? "CAPTCHA page"
    : undefined;
}

function wallTitled(title = ""): string | undefined {
  const parts = foldText(decodeHTML(title)).split(/ [-–—|·] |: /);
  return parts.map((part) => nameOfMatch(TITLES, part.replace(/^[¿¡]|[ .!?。]+$/g, ""))).find(Boolean);
}

function offersSomething(page: Page, shown: string): boolean {
  // A wall may show the request's id and URL, which can hold anything.
  const words = shown.replace(/[\w#=+/.:-]{14,}/g, " ");
  if (BARE_PRICE.test(words)) return true;
  const view = viewOf({ page });
  // A wall may say that the shop is "not available" in the visitor's country.
  const speaksOfStock = ({ text }: Run): boolean =>
    isBuyButtonText(text) || (stateOf(text) !== undefined && !/available/i.test(text));
  return view.prices().length > 0 || view.text().runs.some(speaksOfStock);
}

function nameOfMatch(patterns: Record<string, RegExp>, text: string): string | undefined {
  return Object.keys(patterns).find((name) => patterns[name]?.test(text));
}
