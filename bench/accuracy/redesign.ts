import { createHash } from "node:crypto";
import { load } from "cheerio";

/** A number from 0 to 1 that depends only on its arguments. */
export function chance(...keys) {
  return createHash("sha256").update(keys.join(" ")).digest().readUInt32BE() / 2 ** 32;
}

/**
 * The page in another layout, the same for every page given the same seed. Every class and id is renamed, to a hash
 * for odd seeds and to unrelated words for even ones, and a third of the kinds of element gain a wrapper.
 */
export function redesign(html: string, seed: number) {
  const $ = load(html);
  const syllable = (...keys) =>
    "bdfklmnprstv"[Math.floor(chance(...keys) * 12)] + "aeiou"[Math.floor(chance(...keys, 0) * 5)];
  const rename = (name) =>
    seed % 2 === 1
      ? `css-${Math.floor(chance(seed, name) * 36 ** 6).toString(36)}`
      : [1, 2, 3, 4].map((part) => syllable(seed, name, part)).join("");
  for (const element of $("body *").toArray()) {
    const { class: classes = "", id } = element.attribs;
    const canWrap = /^(div|p|h\d|span|a|b|ul|table)$/.test(element.name);
    if (canWrap && chance(seed, element.name, classes) < 1 / 3)
      $(element).wrap(/^(span|a|b)$/.test(element.name) ? "<span></span>" : "<div></div>");
    if (classes) element.attribs.class = classes.split(/\s+/).filter(Boolean).map(rename).join(" ");
    if (id) element.attribs.id = rename(id);
  }
  $("html").attr("data-redesigned", "");
  return $.html();
}

/** Another amount, written as `shown` is. */
export function otherPrice(shown: string, ...keys) {
  return shown.replace(/\d[\d,]*(\.\d+)?/, (amount, fraction = "") => {
    const digits = Math.max(0, fraction.length - 1);
    const factor = 0.7 + 0.25 * chance(...keys) + (chance(...keys, "up") < 0.5 ? 0.35 : 0);
    const changed = Number(amount.replaceAll(",", "")) * factor;
    return changed.toLocaleString("en-US", { minimumFractionDigits: digits, maximumFractionDigits: digits });
  });
}
