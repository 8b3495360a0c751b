import Big from "big.js";
import { isOneOf } from "../model/collections.ts";
import type { Attempt } from "../model/page.ts";
import { type Provenance, type Rejection, strategyLabel, type Value } from "../model/record.ts";
import { detached, quote, truncate } from "../model/text.ts";
import { cardShowing } from "../product/record-card.ts";
import type { Scope } from "../product/scope.ts";
import { viewOf } from "../product/view.ts";
import { isPrimary } from "../spec/spec.ts";
import type { ReadContext, Reading } from "../values/reading.ts";
import { valueTypes } from "../values/types.ts";
import type { CompiledField, CompiledStrategy } from "./compile.ts";
import type { Modified } from "./modifiers.ts";
import { readMatch } from "./read-match.ts";
import { written } from "./verify/amount.ts";
import type { PriceRead } from "./verify/currency.ts";
import { CONFIRMED, type Verification } from "./verify/verdict.ts";
import { verify, verifyPlace } from "./verify/verify.ts";

export interface FieldResult {
  value: Value;
  provenance?: Provenance;
  rejection?: Rejection;
  /** The value is `absent_means`. */
  absent?: true;
  /** A strategy for a former price read the price itself. */
  equalsPrice?: true;
  attempts: Attempt[];
  /** The value as a price. The record's list price and currency are verified against it. */
  asPrice?: PriceRead;
}

/** What reading one field of one record depends on. */
export interface FieldTask {
  field: CompiledField;
  scope: Scope;
  context: ReadContext;
  explain: boolean;
  /** Absent where the field is not to be verified. */
  verification?: {
    price?: PriceRead;
    /** The value that a person has stated, which needs no evidence. */
    stated?: Value;
    /** Keep a disputed price or currency if no other match replaces it. */
    overrule?: boolean;
  };
}

type TurnReading = Reading & { equalsPrice?: boolean };

/** One match of one strategy, as its field reads it. */
interface Turn {
  position: number;
  strategy: CompiledStrategy;
  match: Modified;
  reading: TurnReading;
  attempt: Attempt;
  verdict?: Verification;
}

const MAX_RAW_LENGTH = 200;

/**
 * The first match whose text reads as the field's type wins, unless the page disputes it. Then a later match or strategy
 * may win, with evidence of its own. Strategies after the winner run only to cross-check, to confirm or to explain.
 */
export function readField(task: FieldTask): FieldResult {
  const { field, explain } = task;
  const result: FieldResult = { value: null, attempts: [] };
  let firstDisputed: Turn | undefined;
  for (const [position, strategy] of field.strategies.entries()) {
    const settled = result.provenance !== undefined;
    const checking = settled && !result.rejection && field.rules.cross_check !== undefined;
    if (settled && !checking && !explain) break;

    for (const turn of turnsOf(task, position, strategy, result.attempts)) {
      const { attempt, reading } = turn;
      if (reading.equalsPrice) result.equalsPrice = true;
      if (reading.status === "unreadable") attempt.result = "unreadable";
      else if (checking) crossCheck(field, result, attempt, reading);
      else if (settled) attempt.result = "not_needed";
      else {
        turn.verdict = verdictOn(task, turn);
        if (turn.verdict?.verified === "disputed") {
          Object.assign(attempt, { result: "disputed", reason: reasonFor(turn) });
          firstDisputed ??= turn;
        } else if (firstDisputed && !mayReplace(turn, firstDisputed)) {
          Object.assign(attempt, { result: "unreadable", reason: attempt.reason ?? "the page does not bear it out" });
        } else settle(field, result, turn, firstDisputed);
      }
      // Only a dispute gives a strategy's later matches a turn.
      if (result.provenance || firstDisputed?.position !== position) break;
    }
  }
  if (firstDisputed && !result.provenance) leaveDisputed(task, result, firstDisputed);
  return result;
}

/**
 * A later match replaces a disputed one only if it is confirmed, if the page plainly shows it, or if the disputed
 * amount is its former price. Where the disputed amount's own data has another price, a match of that will do, and more
 * data with the same amount will not.
 */
function mayReplace({ verdict, attempt: { value } }: Turn, { attempt, verdict: dispute }: Turn): boolean {
  if (isInstead(dispute, value)) return true;
  if (dispute?.instead !== undefined && value === attempt.value) return verdict?.isPlain === true;
  return verdict?.verified === "confirmed" || verdict?.isPlain === true || verdict?.former === Number(attempt.value);
}

/** `instead` is worked out from a ratio, so it has only twelve digits. */
function isInstead(dispute: Verification | undefined, value: Attempt["value"]): boolean {
  return dispute?.instead === Number(Number(value).toPrecision(12));
}

/** A strategy's matches, each noted as an attempt when its turn comes. */
function* turnsOf(task: FieldTask, position: number, strategy: CompiledStrategy, attempts: Attempt[]): Iterable<Turn> {
  const { scope, explain } = task;
  const begin = (description: string): Attempt => {
    const attempt: Attempt = { strategy: position, type: strategy.rules.type, description, result: "no_match" };
    attempts.push(attempt);
    return attempt;
  };
  const turn = (attempt: Attempt, match: Modified): Turn => {
    const reading = readInTurn(task, strategy, match);
    Object.assign(
      attempt,
      { raw: rawText(match) },
      reading.status === "read" ? { value: reading.value } : { reason: reading.reason },
    );
    return { position, strategy, match, reading, attempt };
  };
  const attempt = begin(strategy.description);
  const first = strategy.find(scope);
  const seen = explain ? strategy.explain(scope) : undefined;
  if (seen) attempt.seen = seen.map(detached);
  if (!first) return;
  yield turn(attempt, first);
  for (const [index, match] of strategy.findLater(scope).entries())
    yield turn(begin(`${strategy.description}, ${match.absent ? "if absent" : `match ${index + 2}`}`), match);
}

function readInTurn(
  { field, scope, context, verification }: FieldTask,
  strategy: CompiledStrategy,
  match: Modified,
): TurnReading {
  const reading = readMatch(field, strategy.rules, match, scope, context);
  const { price, stated } = verification ?? {};
  if (!verification || reading.status !== "read" || reading.value === stated) return reading;
  if (field.subject === "former" && price && Number(reading.value) <= Number(price.value)) {
    const equalsPrice = Number(reading.value) === Number(price.value);
    return { status: "unreadable", reason: `it is not above the price, ${price.value}`, equalsPrice };
  }
  // Shops show "0.00" as a placeholder. A product that is really free says "Free".
  const isPlaceholder =
    field.subject === "current" && Number(reading.value) === 0 && !match.literal && /\d/.test(match.text);
  return isPlaceholder ? { status: "unreadable", reason: "a price of zero stands for no price" } : reading;
}

function verdictOn(task: FieldTask, { reading, match, strategy }: Turn): Verification | undefined {
  const { field, context, verification } = task;
  if (!verification || !field.subject) return undefined;
  const card = cardShowing(task.scope, context.locale);
  const scope = card ? { page: task.scope.page, element: card } : task.scope;
  if (reading.status === "read" && reading.value === verification.stated) return CONFIRMED;
  const isOutside = strategy.rules.scope === "page" || strategy.rules.scope === "parent";
  const view = viewOf(isOutside && field.subject === "currency" ? { page: scope.page } : scope, context.locale);
  const where = isOutside && scope.element ? { ...match, element: undefined } : match;
  const place = { match: where, strategy: strategy.rules, scope, view };
  if (reading.status !== "read") return verifyPlace(place, field.subject);
  const verdict = verify({ ...place, value: String(reading.value) }, field.subject, verification.price);
  const isSeconded = verdict.verified === "unconfirmed" && hasSecondSource(task, strategy, match, reading.value);
  return isSeconded ? { ...verdict, verified: "confirmed" } : verdict;
}

/**
 * Whether another of the field's strategies reads the same value from another kind of place, such as JSON-LD against
 * the shown text. `const` and `auto` do not count, since they name no place.
 */
function hasSecondSource(
  { field, scope, context }: FieldTask,
  own: CompiledStrategy,
  match: Modified,
  value: Value,
): boolean {
  const placeOf = ({ rules }: CompiledStrategy, { element, machine, literal }: Modified): string =>
    element && (literal || !machine) ? "shown" : rules.type;
  return field.strategies.some((other) => {
    const found =
      other === own || isOneOf(other.rules.type, "const", "auto") || own.rules.type === "auto"
        ? undefined
        : other.find(scope);
    const reading =
      found &&
      !found.absent &&
      placeOf(other, found) !== placeOf(own, match) &&
      readMatch(field, other.rules, found, scope, context);
    return reading && reading.status === "read" && reading.value === value;
  });
}

function reasonFor({ strategy: { rules }, attempt, verdict }: Turn): string {
  const subject = quote(rules.selector ?? rules.path ?? rules.type, 80);
  const value = attempt.value ?? quote(attempt.raw, 60);
  return detached(`${subject} ${rules.type === "const" ? "gives" : "reads"} ${value}, ${verdict?.objection}`);
}

function provenanceOf({ attempt, match, verdict }: Turn): Provenance {
  return {
    strategy: attempt.strategy,
    type: attempt.type,
    raw: attempt.raw ?? "",
    ...(match.evidence && { evidence: detached(match.evidence) }),
    ...(match.repaired && { repaired: true }),
    ...(verdict && { verified: verdict.verified }),
    ...(verdict?.former !== undefined && { former: written(verdict.former) }),
  };
}

function disputeOf({ attempt, verdict }: Turn): Pick<Provenance, "reason" | "read" | "role"> {
  return { reason: attempt.reason, read: attempt.value, ...(verdict?.mistakenRole && { role: verdict.mistakenRole }) };
}

function settle(field: CompiledField, result: FieldResult, turn: Turn, disputed?: Turn): void {
  const { attempt, reading, match, verdict } = turn;
  // A spec with a primary for each of its data's prices works as it is meant to, whichever is in force.
  const isForeseen = isInstead(disputed?.verdict, attempt.value) && isPrimary(field.rules, turn.position);
  result.provenance = { ...provenanceOf(turn), ...(disputed && !isForeseen && disputeOf(disputed)) };
  result.absent = match.absent;
  const validated = reading.status === "read" ? field.validate(reading.value) : refusal(reading);
  if ("value" in validated) {
    result.value = attempt.value = validated.value;
    attempt.result = "won";
    result.asPrice = {
      value: String(validated.value),
      text: match.text,
      currency: match.currency,
      verdict: verdict ?? { verified: "unconfirmed" },
    };
  } else {
    result.rejection = { ...validated, field: field.name };
    Object.assign(attempt, { result: "rejected", reason: validated.message });
  }
}

/** A record is of no use without its price or currency. Any other value is only left out. */
function leaveDisputed({ field, verification }: FieldTask, result: FieldResult, turn: Turn): void {
  const isVital = field.name === "price" || field.name === "currency" || field.rules.required === true;
  if (isVital && verification?.overrule) settle(field, result, turn, turn);
  else {
    result.provenance = { ...provenanceOf(turn), ...disputeOf(turn) };
    if (isVital) result.rejection = { category: "disputed", field: field.name, message: turn.attempt.reason ?? "" };
  }
}

function crossCheck(field: CompiledField, result: FieldResult, attempt: Attempt, reading: Reading): void {
  const agreed = reading.status === "read" && agree(field, result.value, reading.value);
  attempt.result = agreed ? "agrees" : "disagrees";
  if (agreed) return;
  const other = reading.status === "read" ? `reads ${quote(reading.value)}` : `cannot confirm it: ${reading.reason}`;
  const message = `${strategyLabel(result.provenance as Provenance)} reads ${quote(result.value)}, but ${strategyLabel(attempt)} ${other}`;
  result.rejection = { category: "cross_check_failed", field: field.name, message };
  result.value = null;
}

function agree({ rules }: CompiledField, winner: Value, other: Value): boolean {
  if (!valueTypes[rules.type].numeric) return String(winner).toLowerCase() === String(other).toLowerCase();
  const amount = new Big(String(winner));
  return amount
    .minus(String(other))
    .abs()
    .lte(amount.abs().times(rules.cross_check?.tolerance ?? 0));
}

function refusal(reading: Exclude<Reading, { status: "read" }>): Omit<Rejection, "field"> {
  return {
    category: reading.status === "not_allowed" ? "url_not_allowed" : "ambiguous_value",
    message: reading.reason,
  };
}

function rawText({ raw }: Modified): string {
  return detached(truncate(raw.replace(/[ \t\r\n]+/g, " ").trim(), MAX_RAW_LENGTH));
}
