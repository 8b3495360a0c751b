// A British shop writes `85p` for 0.85, and `60p` for a camera's frame rate.
import type { FoundAmount } from "../../values/quantity.ts";
import { foldText } from "../../values/text.ts";
import { ancestry, namesOf } from "../names.ts";
import { VIDEO } from "../vocabulary/amounts.ts";
import { PRICE } from "../vocabulary/names.ts";
import { phrases } from "../vocabulary/phrases.ts";
import type { Run } from "./text.ts";
import { isMarkedStruck } from "./visibility.ts";
import { hasUnknownWords, isPriceLabel, readsAsLabel, saidAfter, saidBefore, saysEach, saysFrom } from "./wording.ts";

const FRAME_RATES = "(?:24|25|30|48|50|60)";
const FRAME_RATE = new RegExp(`^${FRAME_RATES}p`);
const SEVERAL_RATES = new RegExp(String.raw`\b${FRAME_RATES}p? ?[,/] ?${FRAME_RATES}p\b`);
const OF_VIDEO = new RegExp(phrases(VIDEO));
/** In runs, to either side. */
const VIDEO_REACH = 12;

/**
 * Under a British locale `85p` reads as 0.85, and its `p` then serves as the currency sign. Any words beside it must be
 * those of a price tag, as in "Was 85p" or "85p each", because a camera that "records at 60p" costs more than that.
 */
export function withPenceAsPounds(found: FoundAmount): FoundAmount {
  const { sign, numeral, value, place } = found;
  if (sign || place.text[place.end] !== "p" || Number(value) !== Number(numeral) / 100 || numeral.length > 2)
    return found;
  const [before, after] = [foldText(place.text.slice(0, place.start)), foldText(place.text.slice(place.end + 1))];
  const leadsPrice = !/\p{L}/u.test(before) || namesAmount(before) || saysFrom(before);
  const isPriceTag = leadsPrice && (!hasUnknownWords(after) || saidAfter(after));
  return isPriceTag && !/\d/.test(before.slice(-3))
    ? { ...found, sign: "£", currencies: ["GBP"], place: { ...place, end: place.end + 1 } }
    : found;
}

/** Whether it is one of `50p / 60p`, or a `60p` among words about video, and no label or markup calls it a price. */
export function isFrameRate({ place: { text, start, end } }: FoundAmount, runs: Run[], index: number): boolean {
  if (!FRAME_RATE.test(text.slice(start, start + 3))) return false;
  const isOneOfSeveral = SEVERAL_RATES.test(text);
  const near = runs.slice(Math.max(0, index - VIDEO_REACH), index + VIDEO_REACH + 1);
  if (!isOneOfSeveral && !near.some((run) => OF_VIDEO.test(foldText(run.text)))) return false;
  const [before, after] = [foldText(text.slice(0, start) || (runs[index - 1]?.text ?? "")), foldText(text.slice(end))];
  const isMarked = ancestry((runs[index] as Run).element, 3).some(
    (element) => PRICE.test(namesOf(element)) || isMarkedStruck(element),
  );
  if (isOneOfSeveral) return !isMarked;
  return !(
    isMarked ||
    isPriceLabel(before) ||
    (start > 0 && namesAmount(before)) ||
    saysEach(after) ||
    saidAfter(after)
  );
}

/** "Was" and "Price:" do, and "Now with" does not. */
function namesAmount(label: string): boolean {
  return isPriceLabel(label) || (saidBefore(label) !== undefined && readsAsLabel(label));
}
