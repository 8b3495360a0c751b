import { distance } from "fastest-levenshtein";
import { quote } from "./text.ts";

/** "did you mean …?" for a near miss, else the list of choices. */
export function suggestChoice(word: string, choices: readonly string[]): string {
  const gap = (choice: string): number => distance(word.toLowerCase(), choice.toLowerCase());
  const [nearest] = choices
    .filter((choice) => gap(choice) <= Math.max(2, word.length / 3))
    .sort((a, b) => gap(a) - gap(b));
  if (nearest !== undefined) return `did you mean ${quote(nearest)}?`;
  const listed = choices.slice(0, 20).map((choice) => quote(choice));
  return choices.length === 0
    ? "remove it"
    : `use one of ${listed.join(", ")}${choices.length > listed.length ? ", …" : ""}`;
}
