const ASCII = /^[\t\n\r -~€£]*$/;
const INVISIBLE = /\p{Cf}/gu;
const RAISED_CENTS = /(?<=\p{Nd})([.,]?)([⁰¹²³⁴-⁹]{2})(?![⁰¹²³⁴-⁹])/gu;
/** Fuel is priced to a raised nine tenths of a cent. A fourth decimal keeps the result from being read as thousands. */
const RAISED_NINE = /(?<=(?<![\d.,])\d[.,]\d\d)⁹(?![⁰¹²³⁴-⁹)⁾])/g;
const RAISED = /[⁰¹²³⁴-⁹₀-₉]+/g;
const FOREIGN_DIGIT = /(?![0-9])\p{Nd}/gu;
const DIGIT = /\p{Nd}/u;
const PUNCTUATION: Record<string, string> = {
  "٫": ".",
  "٬": ",",
  "،": ",",
  "٪": "%",
  "’": "'",
  "‘": "'",
  "´": "'",
  ʼ: "'",
};

/** The text with ASCII digits, separators and spaces. Raised cents become a fraction; footnote marks are dropped. */
export function plainDigits(text: string): string {
  if (ASCII.test(text)) return text;
  return text
    .replace(INVISIBLE, "")
    .replace(RAISED_CENTS, (_all, mark: string, cents: string) => `${mark || "."}${cents.normalize("NFKC")}`)
    .replace(RAISED_NINE, "90")
    .replace(RAISED, "*")
    .replace(/[٫٬،٪’‘´ʼ]/g, (mark) => PUNCTUATION[mark] ?? mark)
    .replace(/[¼-¾⅐-⅞]/g, " $&")
    .normalize("NFKC")
    .replace(FOREIGN_DIGIT, digitValue);
}

/** Unicode lays out every script's digits as a run from zero to nine. */
function digitValue(digit: string): string {
  const code = digit.codePointAt(0) ?? 0;
  let offset = 0;
  while (DIGIT.test(String.fromCodePoint(code - offset - 1))) offset++;
  return String(offset % 10);
}
