// Weighs the contenders for one field, and picks one only where no other has a comparable claim.
import { groupBy } from "../../model/collections.ts";
import type { RepairEvidence } from "../../model/repair.ts";
import type { Strategy } from "../../spec/format.ts";
import type { Family } from "../candidate.ts";
import { strategyKey } from "../search.ts";
import { resultOf } from "../trial.ts";
import { fieldWords, speaksOf, wordsOf } from "../words.ts";
import type { Break, Damage } from "./breaks.ts";
import { type Contender, preference, readsOldPages } from "./contenders.ts";
import { similarity } from "./likeness.ts";
import type { Sighting } from "./successors.ts";

/** Contenders that read the same values on every broken record, and what speaks for those values. */
export interface Claim {
  best: Contender;
  mends: Break[];
  /** Undefined where nothing speaks for it enough. */
  evidence?: RepairEvidence;
  score: number;
  likeness: number;
  /** Structured data that agreed with the old primary gives these values. */
  isDeclared: boolean;
  sightings: Sighting[];
}

export type Verdict = { winner: Claim } | { reason: string; claims: Claim[] };

const DECLARING: Family[] = ["ld+json", "microdata", "head"];
const MAX_WITNESS_COST = 4.5;
const NEARLY = 0.6;
const SUCCESSOR = 0.6;
const MARGIN = { money: 0.35, other: 0.12 };

export function judge(damage: Damage, contenders: Contender[]): Verdict {
  const groups = groupBy(contenders, (one) => JSON.stringify(damage.broken.map((fresh) => resultOf(one, fresh.case))));
  const claims = [...groups.values()]
    .map((same) => claimOf(same, contenders, damage))
    .filter(({ mends }) => mends.length > 0)
    .sort((a, b) => b.score - a.score);
  const winner = claims.find(({ evidence }) => evidence);
  if (!winner) return { reason: "nothing on the pages is known to be its value", claims };

  const others = claims.filter((claim) => disputes(claim, winner).length > 0);
  const isMoney = damage.field.type === "money";
  const rivals = others.filter((other) => isRival(other, winner, isMoney));
  if (rivals.length > 0) return { reason: "the candidates disagree", claims: [winner, ...rivals] };

  const unstated = winner.mends.some(({ certain }) => certain?.evidence !== "expected");
  const unconfirmed = winner.mends.some(({ certain }) => !certain) && !winner.isDeclared;
  if (unstated && [...winner.best.sightings.values()].some(({ isFormer }) => isFormer))
    return { reason: "the likeliest candidate is marked as a former price", claims: [winner, ...others] };
  if (
    unconfirmed &&
    winner.sightings.some(({ isUndercut, likeness }) => isUndercut && likeness >= winner.likeness - 0.2)
  )
    return { reason: "the likeliest candidate now has a lower price beside it", claims: [winner, ...others] };
  return { winner: claims.find((claim) => succeeds(claim, winner, damage)) ?? winner };
}

/** Whether something new stands where the old primary's element stood. */
export function isSuccessor({ best }: Claim, { field }: Damage): boolean {
  const isNew = !field.strategies.some((old) => strategyKey(old) === strategyKey(best.strategy));
  return isNew && [...best.sightings.values()].some(({ likeness }) => likeness >= SUCCESSOR);
}

/** A successor need not also read the odd pages that have always been left to a fallback. */
function succeeds(claim: Claim, winner: Claim, damage: Damage): boolean {
  const readsAllFaults = winner.mends.every((one) => one.isCovered || claim.mends.includes(one));
  const addsNothing = claim.mends.every((one) => winner.mends.includes(one)) && disputes(claim, winner).length === 0;
  return claim.evidence !== undefined && isSuccessor(claim, damage) && readsAllFaults && addsNothing;
}

export function disputes(claim: Claim, other: Claim): Break[] {
  return claim.mends.filter(
    (one) => other.mends.includes(one) && resultOf(claim.best, one.case) !== resultOf(other.best, one.case),
  );
}

function isRival(other: Claim, winner: Claim, isMoney: boolean): boolean {
  if (isMoney && other.isDeclared && !winner.isDeclared) return true;
  if (!other.evidence && other.likeness < winner.likeness) return false;
  // The old value may linger in a tag that nobody sees, while the page shows a new one where the old one stood.
  const lingers = winner.evidence === "last_good" && winner.best.family !== "text" && other.best.family === "text";
  if (lingers && other.evidence && other.likeness > winner.likeness + 0.15) return true;
  const isRefuted = disputes(other, winner).every((one) => one.probable === resultOf(winner.best, one.case));
  // Prices change, so a list price agrees with the last good values more often than the price beside it does.
  const isWeaker = isMoney ? other.best.positional && !winner.best.positional : other.likeness < winner.likeness + 0.1;
  if (isRefuted && isWeaker) return false;
  return winner.score - other.score < (isMoney ? MARGIN.money : MARGIN.other);
}

function namesField({ selector = "", path = "" }: Strategy, name: string): boolean {
  return speaksOf(wordsOf(`${selector.replace(/\bh1\b/, "title")} ${path}`), fieldWords(name));
}

function claimOf(same: Contender[], all: Contender[], damage: Damage): Claim {
  const { name, field, broken, sound } = damage;
  const present = new Set(field.strategies.map(strategyKey));
  const rank = (one: Contender): number => preference(one, damage) + (present.has(strategyKey(one.strategy)) ? 5 : 0);
  const best = same.toSorted((a, b) => rank(a) - rank(b))[0] as Contender;
  const valueAt = (one: Break): unknown => resultOf(best, one.case);
  const mends = broken.filter((one) => valueAt(one) !== null);
  const share = (some: Break[], of: Break[]): number => some.length / Math.max(1, of.length);

  const seeds = mends.filter((one) => all.some(({ sightings }) => sightings.has(one.case)));
  const bySeed = seeds.map((seed) =>
    all.flatMap((other) => (resultOf(other, seed.case) === valueAt(seed) && other.sightings.get(seed.case)) || []),
  );
  const likeness = bySeed.reduce(
    (sum, seen) => sum + Math.max(0, ...seen.map((one) => one.likeness)) / seeds.length,
    0,
  );

  const witnesses = all.filter(
    (other) =>
      readsOldPages(other, damage) &&
      mends.some((one) => resultOf(other, one.case) !== null) &&
      mends.every((one) => (resultOf(other, one.case) ?? valueAt(one)) === valueAt(one)),
  );
  const isSolid = (one: Contender): boolean => !one.positional && one.cost <= MAX_WITNESS_COST;
  const testimony = [...groupBy(witnesses, ({ family }) => family)].reduce(
    (sum, [family, own]) => sum + (own.some(isSolid) ? 1 : family === "auto" ? 0.7 : 0.4),
    0,
  );
  const isDeclared = witnesses.some((one) => isSolid(one) && DECLARING.includes(one.family));

  const certain = mends.filter((one) => one.certain);
  const recalled = broken.filter((one) => !one.certain && one.probable !== undefined);
  const kept = recalled.filter((one) => valueAt(one) === one.probable);
  const nearly = recalled.filter(
    (one) => field.type === "text" && similarity(String(valueAt(one)), String(one.probable)) >= NEARLY,
  );
  const recall = kept.length > 0 ? 0.6 + 0.4 * share(kept, recalled) : 0.5 * share(nearly, recalled);
  // The same text on every page, where the old pages each had their own, is part of the template.
  const oldValues = sound.map(({ record }) => record.data[name]).filter((value) => value !== null);
  const isFixed =
    mends.length > 2 &&
    new Set(mends.map(valueAt)).size === 1 &&
    new Set(oldValues).size > oldValues.length / 2 &&
    oldValues.length > 2;

  const isPlausible = field.type !== "money" || likeness >= 0.3 || testimony > 0 || sound.length === 0;
  const isRecalled =
    kept.length > 0 && isPlausible && (share(kept, recalled) >= 0.5 || likeness >= 0.45 || testimony >= 1);
  const isNamed = field.type !== "money" && isSolid(best) && namesField(best.strategy, name);
  const isAlike =
    likeness >= 0.62 ||
    (isNamed && testimony + likeness >= 0.35) ||
    isDeclared ||
    testimony + likeness >= 1.4 ||
    (nearly.length > 0 && testimony + likeness >= 0.4);
  // A page has one picture at many addresses, and each of them looks like the old one.
  const isAddress = mends.some((one) => /^(https?:)?\/\S+$/.test(String(valueAt(one))));
  const mayGuess =
    !isFixed && !(isAddress && field.type === "text" && testimony < 1) && mends.some(({ needsValue }) => !needsValue);
  const strongest = certain.find((one) => one.certain?.evidence === "expected") ?? certain[0];
  const evidence =
    strongest?.certain?.evidence ?? (isRecalled ? "last_good" : isAlike && mayGuess ? "likeness" : undefined);
  const isFormer = [...best.sightings.values()].some((one) => one.isFormer);
  const score =
    3 *
      share(
        certain,
        broken.filter((one) => one.certain),
      ) +
    recall +
    1.5 * likeness +
    0.3 * Math.min(testimony, 2.5) +
    share(mends, broken) -
    0.05 * Math.min(...same.map(({ cost }) => cost)) -
    (isFormer ? 0.3 : 0) -
    (isFixed ? 0.5 : 0);
  return { best, mends, evidence, score, likeness, isDeclared, sightings: bySeed.flat() };
}
