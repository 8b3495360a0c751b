import { strategyKey } from "../search.ts";
import { resultOf } from "../trial.ts";
import type { Break, Damage } from "./breaks.ts";
import { type Claim, claimOf, readsOtherAmount } from "./claim.ts";
import { type Contender, groupByValues, preference } from "./contenders.ts";

export type Verdict = { winner: Claim } | { reason: string; claims: Claim[] };

const STRAYED = "in the new layout, the primary seems to read another amount";
const SUCCESSOR = 0.6;
const MARGIN = { money: 0.35, other: 0.12 };

export function judge(damage: Damage, contenders: Contender[]): Verdict {
  const claims = groupByValues(contenders, damage.broken)
    .filter((same) => same.some(({ isVerified }) => isVerified))
    .map((same) => claimOf(same, contenders, damage))
    .filter(({ mends }) => mends.length > 0)
    .sort((a, b) => b.score - a.score);
  const top = claims.find(({ evidence }) => evidence);
  const hasStrayed = damage.broken.some((one) => one.hasStrayed);
  if (!top) return { reason: hasStrayed ? STRAYED : "nothing on the pages is known to be its value", claims };
  const winner = { ...(successorFor(top, claims, damage) ?? top), score: top.score };

  const others = claims.filter((claim) => disputes(claim, winner).length > 0);
  const isMoney = damage.field.type === "money";
  const rivals = others.filter((other) => isRival(other, winner, isMoney));
  if (rivals.length > 0) return { reason: "the candidates disagree", claims: [winner, ...rivals] };

  if (hasStrayed && winner.evidence === "last_good" && winner.recalls < 2)
    return { reason: STRAYED, claims: [winner, ...others] };
  const unstated = winner.mends.some(({ certain }) => certain?.evidence !== "expected");
  const unconfirmed = winner.mends.some(({ certain }) => !certain) && !winner.isDeclared;
  if (unstated && [...winner.best.sightings.values()].some(({ isFormer }) => isFormer))
    return { reason: "the likeliest candidate is marked as a former price", claims: [winner, ...others] };
  if (
    unconfirmed &&
    winner.sightings.some(({ isUndercut, likeness }) => isUndercut && likeness >= winner.likeness - 0.2)
  )
    return { reason: "the likeliest candidate now has a lower price beside it", claims: [winner, ...others] };
  return { winner };
}

/** Whether something new stands where the old primary's element stood. */
export function isSuccessor({ best }: Claim, { field }: Damage): boolean {
  const isNew = !field.strategies.some((old) => strategyKey(old) === strategyKey(best.strategy));
  return isNew && [...best.sightings.values()].some(({ likeness }) => likeness >= SUCCESSOR);
}

/** A successor need not also read the odd pages that have always been left to a fallback. */
function successorFor(top: Claim, claims: Claim[], damage: Damage): Claim | undefined {
  if (!top.mends.some(({ isCovered }) => isCovered)) return undefined;
  const worth = ({ best, mends }: Claim): number =>
    (5 * mends.length) / damage.broken.length - preference(best, damage);
  return claims
    .filter((claim) => claim.evidence && isSuccessor(claim, damage) && disputes(claim, top).length === 0)
    .filter((claim) => top.mends.every((one) => one.isCovered || claim.mends.includes(one)))
    .sort((a, b) => worth(b) - worth(a))[0];
}

export function disputes(claim: Claim, other: Claim): Break[] {
  return claim.mends.filter(
    (one) => other.mends.includes(one) && resultOf(claim.best, one.case) !== resultOf(other.best, one.case),
  );
}

function isRival(other: Claim, winner: Claim, isMoney: boolean): boolean {
  if (isMoney && other.isDeclared && !winner.isDeclared) return true;
  if (!other.evidence && (other.likeness < winner.likeness || readsOtherAmount(other.best))) return false;
  // The old value may linger in a tag that nobody sees, while the page shows a new one where the old one stood.
  const lingers = winner.evidence === "last_good" && winner.best.family !== "text" && other.best.family === "text";
  if (lingers && other.evidence && other.likeness > winner.likeness + 0.15) return true;
  const isRefuted = disputes(other, winner).every((one) => one.probable === resultOf(winner.best, one.case));
  // Prices change, so a list price agrees with the last good values more often than the price beside it does.
  const isWeaker = isMoney ? other.best.positional && !winner.best.positional : other.likeness < winner.likeness + 0.1;
  if (isRefuted && isWeaker) return false;
  return winner.score - other.score < (isMoney ? MARGIN.money : MARGIN.other);
}
