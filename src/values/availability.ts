import { tableEntries } from "../model/collections.ts";
import { quote } from "../model/text.ts";
import { anyOf } from "./phrases.ts";
import { ambiguous, unreadable, type ValueType } from "./reading.ts";
import * as phrases from "./stock-phrases.ts";
import { foldText } from "./text.ts";

export type Availability = "in_stock" | "out_of_stock" | "preorder" | "backorder" | "discontinued";

/** The `map` for a flag such as `"available": true`. */
export const STOCK_FLAGS: Record<string, Availability> = { true: "in_stock", false: "out_of_stock" };

/** schema.org's, OpenGraph's and our own names, without case or punctuation. */
const NAMES = new Map<string, Availability>(
  tableEntries({
    in_stock: "instock instoreonly onlineonly limitedavailability availablefororder lowstock",
    out_of_stock: "outofstock soldout reserved oos notinstock notavailable",
    preorder: "preorder presale",
    backorder: "backorder onbackorder madetoorder",
    discontinued: "discontinued",
  }).flatMap(([state, names]) => names.split(" ").map((name) => [name, state] as const)),
);

export const availability: ValueType = {
  summary: "in_stock, out_of_stock, preorder, backorder or discontinued, from schema.org values and shop phrases",
  read(raw) {
    const named = NAMES.get(
      raw
        .trim()
        .toLowerCase()
        .replace(/^(?:https?:\/\/)?(?:www\.)?schema(?:\.org\/|:)|[-_ ]/g, ""),
    );
    if (named) return { status: "read", value: named };

    // Neighbouring elements give text such as "Sold outNotify me".
    const text = foldText(raw.replace(/(?<=[a-z])(?=[A-Z])/g, " "));
    const states = new Set(clauses(text).flatMap(statesOf));
    // "Out of stock, on backorder" is one statement, and the second half is the more exact.
    if (states.size > 1 && !states.has("in_stock")) states.delete("out_of_stock");
    const [value, other] = states;
    if (!value) return unreadable(`${quote(raw)} does not tell the availability: translate it with \`map\``);
    if (other) return ambiguous(`${quote(raw)} says both ${value} and ${other}: settle it with \`pattern\` or \`map\``);
    return { status: "read", value };
  },
};

const UNIT_DOT = new RegExp(`(?<=\\d ?${anyOf(phrases.UNITS)})\\.`, "g");

/** Questions state nothing, and "In stock: no" is one clause. */
function clauses(text: string): string[] {
  return text
    .replace(/\? ?(?=(?:no|yes)\b)| [-–—] (?=no$)/g, ": ")
    .replace(/: ?[n✗✘❌]$/u, ": no")
    .replace(UNIT_DOT, "")
    .split(/(?<=\?)|[,;!|•·。、]| \((?=can )| (?:and|und|&) |\.(?!\d)| [-–—/] /)
    .filter((clause) => !clause.endsWith("?"))
    .map((clause) => clause.trim());
}

const POSITIVE = anyOf(phrases.IN_STOCK, phrases.AVAILABLE);
const NEGATION = new RegExp(anyOf(phrases.NEGATION));
const HEDGE = new RegExp(anyOf(phrases.HEDGE));
const DENIED = new RegExp(
  `(?:${NEGATION.source}(?: ${anyOf(phrases.AFTER_NEGATION)}){0,2}|(?<![\\d.])0(?: ?${anyOf(phrases.UNITS)})?) ?${POSITIVE}|` +
    `${POSITIVE}[ :(]{1,3}(?:0(?![\\d.-])|${NEGATION.source}$)`,
  "g",
);
/** "Sold out: no" and "backorders allowed" state nothing. */
const RETRACTION = /^: ?(?:no|false|nein|non|0)$|^ (?:is |are )?(?:not |un)(?:available|possible|allowed)|^ allowed/;
const IN_STOCK = new RegExp(anyOf(phrases.IN_STOCK));
const AVAILABLE = new RegExp(anyOf(phrases.AVAILABLE));
const FILLER = new RegExp(`${anyOf(phrases.AVAILABLE, phrases.FILLER)}|[ :()+>*✓✔✅●]|\\ufe0f`, "g");
const NOT_TODAY = new RegExp(
  `${IN_STOCK.source}(?:(?: ${anyOf(phrases.BEFORE_A_DAY)}){1,2} (?:\\d|${anyOf(phrases.DAY)})|:? ${anyOf(phrases.DAY)})|back in stock (?:on|in|by|from|\\d)`,
);
const OTHER_SUBJECT = new RegExp(anyOf(phrases.OTHER_SUBJECTS));
const OTHER_STATES = tableEntries({
  discontinued: phrases.DISCONTINUED,
  preorder: phrases.PREORDER,
  backorder: phrases.BACKORDER,
  out_of_stock: phrases.OUT_OF_STOCK,
}).map(([state, list]) => ({ state, pattern: new RegExp(anyOf(list), "g") }));

/** Each phrase is taken out once it is read, so that "not in stock" cannot also count as "in stock". */
function statesOf(clause: string): Availability[] {
  const states: Availability[] = [];
  let rest = clause;
  const take = (state: Availability, pattern: RegExp): void => {
    const source = rest;
    rest = source.replace(pattern, (phrase, start: number) => {
      const before = source.slice(Math.max(0, start - 16), start);
      const after = source.slice(start + phrase.length, start + phrase.length + 16);
      const isOfOther = /availab|verfugbar|disponib/.test(phrase) && OTHER_SUBJECT.test(source);
      if (!NEGATION.test(before) && !HEDGE.test(before) && !RETRACTION.test(after) && !isOfOther) states.push(state);
      return "#";
    });
  };
  for (const { state, pattern } of OTHER_STATES) take(state, pattern);
  take("out_of_stock", DENIED);

  const positive = IN_STOCK.test(rest) || (AVAILABLE.test(rest) && rest.replace(FILLER, "") === "");
  if (positive && !NEGATION.test(rest) && !HEDGE.test(rest) && !NOT_TODAY.test(rest)) states.push("in_stock");
  return states;
}
