// How a shop writes amounts, and what currency they are in.
import type { Page } from "../page/page.ts";
import { compileSelector } from "../page/selector.ts";
import { currenciesIn } from "../values/currency.ts";
import { separatorRole } from "../values/locale.ts";
import { valueTypes } from "../values/types.ts";
import { isMarkup } from "./markup.ts";
import { cardProduct } from "./shown/card-product.ts";
import { type ProductView, viewOf } from "./view.ts";

/** `"currencyCode":"CAD"`, `data-currency="CAD"`, `og:price:currency" content="CAD"`, `currency = {"active":"CAD"`. */
const MENTION =
  /[cC]urrency(?:_?[cC]ode|_?[iI]so\w{0,6})?(?:[\\"'\s:={]|&quot;|content|active|iso_code|code){1,12}([A-Z]{3})\b/g;
const DECLARATIONS = [
  ["html[lang]", "lang"],
  ['meta[property="og:locale"]', "content"],
  ['meta[http-equiv="content-language" i]', "content"],
] as const;
/** Country domains such as `.io` and `.tv`, which say nothing of where the shop is. */
const WORLDWIDE = /^(ai|am|cc|co|eu|fm|gg|io|la|ly|me|nu|sh|so|to|tv|ws)$/;

/** What the pages declare, unless their prices are written otherwise: many a theme says `en-US` whatever the shop. */
export function guessLocale(pages: Page[], site: string): string | undefined {
  const decimal = decimalSeparator(pages);
  const fits = (tag: string): boolean => decimal === undefined || separatorRole(decimal, tag) === "decimal";
  const declared = pages
    .flatMap((page) => DECLARATIONS.map(([selector, name]) => page.first(compileSelector(selector))?.attribs[name]))
    .flatMap((tag) => canonical(tag) ?? []);
  const [language = "en", region] =
    (declared.find((tag) => tag.startsWith(`${declared[0]}-`)) ?? declared[0])?.split("-") ?? [];
  const country = countryOf(site);
  const isThemeDefault = region === undefined || (language === "en" && region === "US");
  const own =
    declared.length > 0 || decimal
      ? [country && isThemeDefault && `${language}-${country}`, region && `${language}-${region}`, language]
      : [];
  // A language without a country settles separators but no currency sign.
  const others = [
    country && `${new Intl.Locale(`und-${country}`).maximize().language}-${country}`,
    decimal && "en",
    decimal && "es",
  ];
  return [...own, ...declared, ...others].flatMap((tag) => canonical(tag || undefined) ?? []).find(fits);
}

/** The currency of a record's shown price. A shared sign is settled by the page's source or the locale, unless they differ. */
export function shownCurrency(view: ProductView): string | undefined {
  const { page, locale } = view;
  const sign = (view.card ? cardProduct(view).price : view.prices()[0]?.amount)?.sign ?? "";
  const possible = currenciesIn(sign);
  if (possible.length < 2) return possible[0];
  const codes = page.memo("currency mentions", () => [
    ...new Set([...page.text.matchAll(MENTION)].map(([, code = ""]) => code)),
  ]);
  const mentioned = codes.filter((code) => possible.includes(code));
  const local = valueTypes.currency.read(sign, { locale });
  if (local.status !== "read") return mentioned.length === 1 ? mentioned[0] : undefined;
  // Analytics code often says USD whatever the shop.
  return mentioned.includes(String(local.value)) || mentioned.every((code) => code === "USD")
    ? String(local.value)
    : undefined;
}

function countryOf(site: string): string | undefined {
  const [, registry, ending = ""] = /(\.com)?\.([a-z]{2})(?::\d+)?$/i.exec(site) ?? [];
  return ending && (registry || !WORLDWIDE.test(ending)) ? ending.toUpperCase().replace("UK", "GB") : undefined;
}

function canonical(tag: string | undefined): string | undefined {
  const [, language, region] = /^([a-z]{2,3})(?:[-_]([a-z]{2}))?\b/i.exec(tag?.trim() ?? "") ?? [];
  return language && Intl.NumberFormat.supportedLocalesOf(region ? `${language}-${region}` : language)[0];
}

/** Each price is read with no locale, where its currency says whether `159,000` has thousands or thousandths. */
function decimalSeparator(pages: Page[]): "." | "," | undefined {
  const views = pages.filter(isMarkup).flatMap((page) => {
    const cards = viewOf({ page }).cards()[0] ?? [];
    return [viewOf({ page }), ...cards.map((element) => viewOf({ page, element }))];
  });
  const votes = views
    .flatMap((view) => view.amounts())
    .flatMap(({ text, value, sign }) => {
      const [, last] = /\d([.,])\d+\D*$/.exec(text) ?? [];
      const isGroup = value === Number(text.replace(/\D/g, ""));
      return sign && last ? ((last === ".") !== isGroup ? "." : ",") : [];
    });
  const dots = votes.filter((vote) => vote === ".").length;
  return dots * 3 > votes.length * 2 ? "." : dots * 3 < votes.length ? "," : undefined;
}
