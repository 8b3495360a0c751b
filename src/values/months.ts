import { remember } from "../model/collections.ts";
import { monthNames } from "./locale.ts";
import { foldText } from "./text.ts";

const ENGLISH = "january february march april may june july august september october november december".split(" ");
const MAIN_LANGUAGES = "de fr es it pt nl sv da pl cs hr ro tr ru uk".split(" ");

const byLanguage = new Map<string, unknown>();

/**
 * The months, from 1, that a word can name: in English, in the locale's language or, without a locale, in the main
 * languages. Those can disagree: `listopad` is November in Polish and October in Croatian.
 */
export function monthsNamed(word: string, locale: string | undefined): number[] {
  const name = foldText(word);
  const english = ENGLISH.findIndex((month) => name.length >= 3 && month.startsWith(name));
  if (english >= 0) return [english + 1];
  const languages = locale === undefined ? MAIN_LANGUAGES : [locale];
  return [...new Set(languages.flatMap((language) => monthsOf(language).get(name) ?? []))];
}

function monthsOf(language: string): Map<string, number> {
  return remember(byLanguage, language, () => {
    const entries = (monthNames(language) ?? []).flatMap((names, index) =>
      names.map((name) => [foldText(name).replace(/^d(?:e |')|[.׳॰]/g, ""), index + 1] as const),
    );
    return new Map(entries);
  });
}
