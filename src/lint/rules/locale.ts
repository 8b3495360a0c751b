import { quote } from "../../model/text.ts";
import type { LintRule } from "../rule.ts";

/** `Intl` would quietly use the machine's own locale in place of one that it does not know. */
export const locale: LintRule = function* ({ locale: tag }) {
  if (tag === undefined || isKnown(tag)) return;
  const help = tag.includes("_")
    ? `write ${quote(tag.replaceAll("_", "-"))}`
    : "write a language and a region, such as `de-DE`";
  yield { code: "unknown-locale", message: `${quote(tag)} is not a known locale`, help, at: ["locale"] };
};

/** `PluralRules` knows nearly all of them, and answers without first loading every locale. */
function isKnown(tag: string): boolean {
  try {
    return [Intl.PluralRules, Intl.NumberFormat].some((service) => service.supportedLocalesOf(tag).length > 0);
  } catch {
    return false;
  }
}
