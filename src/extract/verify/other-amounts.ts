// Whether an amount is the list price, or what a field's `role` says it is.
import type { AmountRole } from "../../model/record.ts";
import { amountOf } from "../../product/amount.ts";
import { firstMatch, ownValues } from "../../product/declared/item.ts";
import { amountWithRole, hasRole } from "../../product/shown/other-prices.ts";
import { belongsToPrice, formerPricesOf } from "../../product/shown/price.ts";
import { ROLE_WORDS } from "../../product/shown/roles.ts";
import { flawOf, ownAmount, written } from "./amount.ts";
import {
  CONFIRMED,
  disputed,
  type MatchedValue,
  readsShownText,
  sourceOf,
  UNCONFIRMED,
  type Verification,
} from "./verdict.ts";

/** `price` is the verdict on the record's own price, where it has one. */
export function verifyListPrice(matched: MatchedValue, price: Verification | undefined): Verification {
  const { view, scope } = matched;
  const value = Number(matched.value);
  if (price?.former === value) return { ...(readsShownText(matched) ? UNCONFIRMED : CONFIRMED), isPlain: true };
  if (scope.data !== undefined) return UNCONFIRMED;
  const shown = view.prices().find(({ amount }) => amount.value === (price?.shown?.value ?? amount.value))?.amount;
  const formers = shown ? formerPricesOf(shown, view.amounts()) : [];
  const isDeclared = isDeclaredListPrice(matched);
  if (formers.some((former) => former.value === value))
    return { ...(isDeclared || !readsShownText(matched) ? CONFIRMED : UNCONFIRMED), isPlain: true };
  const instead = formers[0] ? `; the product's former price is ${written(formers[0].value)}` : "";
  // The page shows a former price, and the data gives another. The data may be without tax.
  const isUnshown = formers.length > 0 && !readsShownText(matched) && !view.numbersShown().has(value);
  if (isUnshown && price?.shown && !view.showsAnotherVariant())
    return disputed(`which the page does not show${instead}`);
  if (isDeclared) return CONFIRMED;

  const flaw = flawOf(matched, "former");
  if (flaw) return disputed(`which ${flaw.says}${instead}`, flaw.role);
  const own = ownAmount(matched);
  const same = view.amounts().find(({ element }) => element === own?.element);
  const isAnothers = same?.role === "former" && shown !== undefined && !belongsToPrice(same, shown, view.amounts());
  return isAnothers ? disputed(`which is the former price of another offer on the page${instead}`) : UNCONFIRMED;
}

export function verifyRole(matched: MatchedValue, role: AmountRole): Verification {
  const { view, scope } = matched;
  if (scope.data !== undefined) return UNCONFIRMED;
  const value = Number(matched.value);
  const isShownSo = view.amounts().some((amount) => amount.value === value && hasRole(amount, role));
  if (isShownSo) return { ...(readsShownText(matched) ? UNCONFIRMED : CONFIRMED), isPlain: true };
  const right = amountWithRole(view, role);
  const instead = right ? `; ${ROLE_WORDS[role]} is ${written(right.value)}` : "";
  const flaw = flawOf(matched, role);
  if (flaw) return disputed(`which ${flaw.says}${instead}`, flaw.role);
  if (role === "net" && ownAmount(matched)?.tax === "gross") return disputed(`which includes tax${instead}`, "current");
  return right ? disputed(`which is not ${ROLE_WORDS[role]}${instead}`) : UNCONFIRMED;
}

function isDeclaredListPrice(matched: MatchedValue): boolean {
  const { view } = matched;
  const { offer } = view.offer() ?? {};
  const match =
    offer && offer.source !== sourceOf(matched) ? firstMatch(ownValues(offer.item, "listPrice"), "money") : undefined;
  return match !== undefined && amountOf(view, match, offer?.currency) === Number(matched.value);
}
