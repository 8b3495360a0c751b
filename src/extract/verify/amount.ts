// Reasons, found where a strategy matched, why its amount is not what the field means.
import type { AmountRole } from "../../model/record.ts";
import type { Cue, ShownAmount } from "../../product/shown/roles.ts";
import { isStruck, type MatchedValue, misplacement, readsShownText } from "./verdict.ts";

export interface Flaw {
  /** Completes "the amount …". */
  says: string;
  from?: Cue["from"];
  isListPrice?: boolean;
  role?: AmountRole;
  /**
   * A firm flaw always disputes the amount. Any other does so only if the page has another price: a shop may sell
   * nothing but used items, or only by weight.
   */
  isFirm: boolean;
}

const MAY_BE_THE_ONLY_PRICE: AmountRole[] = ["used", "unit", "tier", "net"];

/** The shown amount that the strategy read. */
export function ownAmount(matched: MatchedValue): ShownAmount | undefined {
  const same = amountsRead(matched).filter(({ value }) => value === Number(matched.value));
  return same.find(({ role, run }) => role === "current" && !run.hidden) ?? same[0];
}

export function flawOf(matched: MatchedValue, wanted: AmountRole): Flaw | undefined {
  const { match } = matched;
  const misplaced = misplacement(matched);
  if (misplaced) return { says: misplaced, isFirm: true };
  const own = ownAmount(matched);
  if (own?.cue && own.role !== wanted) {
    const isWeak =
      MAY_BE_THE_ONLY_PRICE.includes(own.role) ||
      own.cue.from === "name" ||
      own.cue.from === "option" ||
      own.cue.isListPrice;
    return { ...own.cue, role: own.role, isFirm: !isWeak };
  }
  if (own || !match.element || !readsShownText(matched))
    return own?.run.hidden && readsShownText(matched) ? { says: "is hidden", isFirm: true } : undefined;
  const whole = amountsRead(matched).find(
    ({ value, sign, text }) => (sign || /\d\d$/.test(text)) && isPart(Number(matched.value), value),
  );
  if (whole) return { says: `is only a part of ${written(whole.value)}`, isFirm: true };
  return wanted !== "former" && isStruck(matched)
    ? { says: "is struck through", from: "strike", role: "former", isFirm: true }
    : undefined;
}

export function written(amount: number): string {
  return Number.isInteger(Math.round(amount * 1e6) / 1e4) ? amount.toFixed(2) : String(amount);
}

function amountsRead({ view, match: { element } }: MatchedValue): ShownAmount[] {
  return element && element.name !== "meta" ? view.amountsAt(element, { isAmount: true }) : [];
}

/** Whether a number is a piece of an amount: 1,299.95 has the pieces 1, 299, 95 and 1299. */
function isPart(part: number, whole: number): boolean {
  const [units = "", cents] = whole.toFixed(2).split(".");
  return [units, cents, ...units.split(/\B(?=(?:\d{3})+$)/)].map(Number).includes(part);
}
