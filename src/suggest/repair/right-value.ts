// What a field should read on each broken record, and on what evidence.
import { spread } from "../../crawl/targets.ts";
import { pageValues } from "../../extract/page-values.ts";
import { statedValue } from "../../extract/stated.ts";
import type { Value } from "../../model/record.ts";
import type { RepairEvidence } from "../../model/repair.ts";
import { isMarkup } from "../../product/markup.ts";
import { shownPrice } from "../../product/selling-price.ts";
import { formerPricesOf } from "../../product/shown/price.ts";
import { viewOf } from "../../product/view.ts";
import { isPrimary } from "../../spec/spec.ts";
import { propertyFor } from "../candidates/propose.ts";
import { type Example, scopeOf } from "../example.ts";
import { isMistake } from "../trial.ts";
import { REPAIR, SUPPORT } from "../weights.ts";
import type { BrokenRecord } from "./broken.ts";
import type { Clues } from "./clues.ts";

/** A value with its evidence, or why there is none. */
export interface Answer {
  value?: Value;
  evidence?: RepairEvidence;
  doubt?: string;
}

const MAX_GUESSED = 6;

/** Guessing is slow and weak, so it is done for a few records, and from likeness only where nothing better is known. */
export function rightValues(clues: Clues, broken: BrokenRecord[]): Answer[] {
  const { name } = clues.trial;
  const isTrusted = trustsPage(clues);
  const evident = broken.map(
    (one) => statedOrFallback(clues, one) ?? (isTrusted ? verifiedValue(clues, one) : undefined),
  );
  const open = broken.filter((_one, index) => !evident[index]);
  const recalled = open.filter(({ lastGood }) => (lastGood[name] ?? null) !== null);
  const guessed = spread(recalled.length > 0 || open.length < broken.length ? recalled : open, MAX_GUESSED);
  const answers = broken.map((one, index) => evident[index] ?? (guessed.includes(one) ? likelyValue(clues, one) : {}));
  const isKnown = answers.some(({ value, evidence }) => value && evidence !== "likeness");
  return answers.map((answer) => (isKnown && answer.evidence === "likeness" ? {} : answer));
}

/** A fallback counts where it agrees with the primary on the old pages. */
function statedOrFallback({ trial, old }: Clues, { stated, record }: BrokenRecord): Answer | undefined {
  const { name, field } = trial;
  if (stated[name] !== undefined) return { value: stated[name], evidence: "expected" };
  const [value, position = 0] = [record.data[name] ?? null, record.provenance[name]?.strategy];
  const fallback = value !== null && !isPrimary(field, position) ? field.strategies[position] : undefined;
  return fallback && !old.some((one) => isMistake(trial.grade(fallback, one)))
    ? { value, evidence: "fallback" }
    : undefined;
}

/**
 * Whether `auto` may say what the field's value is: it knows the field, and agrees with the spec on most of the old
 * pages.
 */
function trustsPage(clues: Clues): boolean {
  const { trial, old, auto } = clues;
  const { spec, name, field, subject } = trial;
  if (field.verify === false || !(spec.records ? auto || field.type === "url" : auto && subject)) return false;
  const differs = (one: Example): boolean =>
    one.values[name] !== null && ![null, one.values[name]].includes(pageSays(clues, one));
  return old.filter(differs).length <= old.length / 2;
}

function pageSays({ trial, auto }: Clues, example: Example): Value {
  if (auto) return trial.result(auto.strategy, example).value;
  const { url = null } = pageValues(scopeOf(trial.spec, example), trial.spec.locale);
  return statedValue(trial.spec, { [trial.name]: url }, trial.name, example.page.input.url) ?? null;
}

function verifiedValue(clues: Clues, { example, record, lastGood }: BrokenRecord): Answer | undefined {
  const { trial, auto } = clues;
  const { spec, name, field, subject } = trial;
  if (!isMarkup(example.page) || scopeOf(spec, example).data !== undefined) return undefined;
  const [value, last] = [pageSays(clues, example), lastGood[name] ?? null];
  const answer: Answer = { value, evidence: value === last ? "last_good" : "verified" };
  if (value === null)
    return subject === "former" || (subject === "availability" && !field.strategies[0]?.map) ? answer : undefined;
  if (subject !== "current" || value === last || (auto && trial.result(auto.strategy, example).isConfirmed))
    return answer;

  const view = viewOf(scopeOf(spec, example), spec.locale);
  const shown = shownPrice(view);
  if (shown?.value !== Number(value)) return undefined;
  const [former] = formerPricesOf(shown, view.amounts());
  if (former?.value === Number(last) && former.cue?.from === "neighbour" && !shown.called && !former.called)
    return { doubt: "the last good price now has a lower one beside it, and nothing says what that is" };
  if (last !== null && !former && Math.max(shown.value / Number(last), Number(last) / shown.value) > REPAIR.leap)
    return { doubt: "the page's price is far from the last good one, and nothing confirms it" };
  // An error page may show an amount too, but has nothing to buy, and none of the product's other values.
  const isKept = (other: string): boolean =>
    spec.fields[other]?.type === "text" && lastGood[other] !== null && record.data[other] === lastGood[other];
  return view.card || view.stock().state || Object.keys(lastGood).some(isKept) ? answer : {};
}

/** The best supported guess, where it has a clear lead. */
function likelyValue(clues: Clues, { example, record, lastGood, isFault, isRedesigned }: BrokenRecord): Answer {
  const { trial, auto } = clues;
  const { name, field } = trial;
  const last = lastGood[name] ?? record.data[name] ?? null;
  // The value stands where `auto` still reads it. Not so a title, as a meta tag may keep an old one.
  if (auto && last !== null && propertyFor(name) !== "title" && pageSays(clues, example) === last)
    return { value: last, evidence: "last_good" };
  const [best, ...others] = clues.guesses(example, last);
  if (!best || (best.support < SUPPORT.enough && best.value !== last)) return {};
  // The last good value is seldom on the page by chance, so only what the old element now shows can compete with it.
  const rivals = others.filter(
    ({ support, isWitnessed }) => best.support - support < SUPPORT.lead && (best.value !== last || isWitnessed),
  );
  if (rivals.length > 0) return { doubt: "the candidates disagree" };
  if (best.value === last) return { value: last, evidence: "last_good" };

  const isPrice = field.type === "money" && (trial.subject !== undefined || name.endsWith("price"));
  // A page has one picture at many addresses, and each of them looks like the old one.
  const isAddress = field.type === "text" && /^(https?:)?\/\S+$/.test(String(best.value)) && !best.isWitnessed;
  // A primary that still finds text may have met a value that it cannot read. A look-alike is no reason to overrule it.
  const stillFinds = field.strategies.some(
    (one, position) => isPrimary(field, position) && trial.match(one, example)?.text.trim(),
  );
  return isPrice || isAddress || stillFinds || !(isFault || isRedesigned)
    ? {}
    : { value: best.value, evidence: "likeness" };
}
