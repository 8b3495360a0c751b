import { remember } from "../model/collections.ts";
import { monthNames } from "./locale.ts";
import { foldText } from "./text.ts";

const ENGLISH = "january february march april may june july august september october november december".split(" ");
const MAIN_LANGUAGES = "de fr es it pt nl sv da pl cs ro tr ru uk".split(" ");

/** The month, from 1, that a word names in English, in the locale's language or, without a locale, in a main language. */
export function monthNamed(word: string, locale: string | undefined): number | undefined {
  const name = foldText(word).replaceAll(".", "");
  const english = ENGLISH.findIndex((month) => name.length >= 3 && month.startsWith(name));
  if (english >= 0) return english + 1;
  for (const language of locale === undefined ? MAIN_LANGUAGES : [locale]) {
    const month = monthsOf(language).get(name);
    if (month) return month;
  }
  return undefined;
}

const byLanguage = new Map<string, Map<string, number>>();

function monthsOf(language: string): Map<string, number> {
  return remember(byLanguage, language, () => {
    const entries = (monthNames(language) ?? []).flatMap((names, index) =>
      names.map((name) => [foldText(name).replace(/^d(?:e |['’])|\./g, ""), index + 1] as const),
    );
    return new Map(entries);
  });
}
