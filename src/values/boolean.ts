import { quote } from "../model/text.ts";
import { unreadable, type ValueType } from "./reading.ts";
import { normalizeText } from "./text.ts";

const YES = new Set("true 1 yes y on ja oui sí si sì sim tak ano evet да はい 是 ✓ ✔".split(" "));
const NO = new Set("false 0 no n off nein non não nee nej nei nie ne hayır нет いいえ 否 ✗ ✘".split(" "));

export const boolean: ValueType = {
  summary: "true or false, also from 1 and 0, and from yes and no in the main languages",
  read(text) {
    const word = normalizeText(text)
      .toLowerCase()
      .replace(/^https?:\/\/schema\.org\/|[.!]$/g, "");
    if (YES.has(word) || NO.has(word)) return { status: "read", value: YES.has(word) };
    return unreadable(`${quote(text)} is neither yes nor no: translate it with \`map\`, or use \`present_means\``);
  },
};
