import type { Page } from "../../page/page.ts";
import { separatorRole } from "../../values/locale.ts";
import { findAmounts } from "../../values/quantity.ts";
import { markupSpots } from "../markup-spots.ts";
import { matchesOf } from "../selectors.ts";

const DECLARATIONS = [
  ["html[lang]", "lang"],
  ['meta[property="og:locale"]', "content"],
  ['meta[http-equiv="content-language" i]', "content"],
] as const;

/** What the pages declare, unless their prices are written otherwise: many a theme says `en` whatever the shop. */
export function guessLocale(pages: Page[], site: string): string | undefined {
  const declared = pages
    .flatMap((page) => DECLARATIONS.map(([selector, name]) => matchesOf(selector, { page })[0]?.attribs[name]))
    .flatMap((tag) => canonical(tag) ?? []);
  const decimal = decimalSeparator(pages);
  const fitting = declared.filter((tag) => decimal === undefined || separatorRole(decimal, tag) === "decimal");
  const withRegion = fitting.find((tag) => tag.startsWith(`${fitting[0]}-`));
  const country = /\.([a-z]{2})$/.exec(site)?.[1] ?? "us";
  // A language without a country settles separators but no currency sign.
  const languages = [new Intl.Locale(`und-${country}`).maximize().language, "en", "es"];
  return withRegion ?? fitting[0] ?? languages.find((tag) => decimal && separatorRole(decimal, tag) === "decimal");
}

function canonical(tag: string | undefined): string | undefined {
  const [, language, region] = /^([a-z]{2,3})(?:[-_]([a-z]{2}))?\b/i.exec(tag?.trim() ?? "") ?? [];
  return language && Intl.NumberFormat.supportedLocalesOf(region ? `${language}-${region}` : language)[0];
}

function decimalSeparator(pages: Page[]): "." | "," | undefined {
  const prices = pages
    .flatMap((page) => markupSpots({ page }, { name: "price", type: "money" }))
    .filter(({ family, text }) => family === "text" && /\d[.,]\d/.test(text) && text.trim().length < 30)
    .filter(({ text }) => findAmounts(text)[0]?.sign);
  const count = (pattern: RegExp): number => prices.filter(({ text }) => pattern.test(text)).length;
  const [dots, commas] = [count(/\d\.\d\d(?!\d)|\d,\d{3}(?!\d)/), count(/\d,\d\d(?!\d)|\d\.\d{3}(?!\d)/)];
  return dots > commas * 2 ? "." : commas > dots * 2 ? "," : undefined;
}
