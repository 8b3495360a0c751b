import type { FieldType } from "../model/record.ts";
import { quote } from "../model/text.ts";

const NUMBER = /\d+(?:[.,'’]\d+)*/g;
// Only in an amount is a space likely to group digits: "iPhone 15 128 GB" holds two numbers.
const AMOUNT = new RegExp(String.raw`\d{1,3}(?:\s\d{3}(?!\d))+(?:[.,]\d+)?|${NUMBER.source}`, "g");
const NUMBERS: Partial<Record<FieldType, RegExp>> = { money: AMOUNT, number: NUMBER, integer: NUMBER };
const LONGEST_NUMBER = 30;

/**
 * An error message if a pattern's group holds only part of a number: `([\d.]+)` reads "1,299.00" as 1. A pattern that
 * also matches the text beside its group, such as `(\d+)\.`, is taken to cut on purpose. `found` needs the `d` flag.
 */
export function cutNumber(found: RegExpExecArray, type: FieldType): string | undefined {
  const [numbers, [start, end] = [0, 0]] = [NUMBERS[type], found.indices?.[1]];
  if (!numbers) return undefined;
  const from = Math.max(0, start - LONGEST_NUMBER);
  for (const { 0: number, index } of found.input.slice(from, end + LONGEST_NUMBER).matchAll(numbers)) {
    const digits = number.replace(/[.,]00?$/, "").length;
    const isInside = (offset: number, length: number): boolean =>
      offset > from + index && offset < from + index + length;
    if (
      (start === found.index && isInside(start, number.length)) ||
      (end === found.index + found[0].length && isInside(end, digits))
    )
      return `\`pattern\` reads only ${quote(found[1])} of ${quote(number)}: widen its group, or match what stands beside it`;
  }
  return undefined;
}
