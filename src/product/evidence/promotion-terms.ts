// Whether a promotion in script data is for any shopper who buys one item today.
import { foldText } from "../../values/text.ts";
import { isItem } from "../declared/item.ts";
import { isInForce, periodOf } from "../offers/offer.ts";
import { conditionIn } from "../shown/wording.ts";
import { TIER } from "../vocabulary/amounts.ts";
import { phrases } from "../vocabulary/phrases.ts";
import { plain } from "./state-keys.ts";

/** `doubtful`: it has a term that is not understood, which may be a condition. */
export type Standing = "in force" | "doubtful" | "void";

/** A key in plain form, and its value. */
export type Term = [key: string, setting: unknown];

/** What a term's key may say of its subject, as `promoEndDate` does. */
const SUBJECT = /promo(tion(al)?)?|discount(ed)?|sale|special|deal|price/g;
const HARMLESS = /^(currency(code|iso)?|percent(age)?|savings?|amount|id|typename)?$/;
const SWITCH = /^(is|has)?(on|active|enabled|valid|live|applied|current)?$/;
const OFF_SWITCH = /^(is|has)?(expired|ended|inactive|disabled|upcoming)$/;
const STATUS = /^(status|state)$/;
const RUNNING = /^(active|enabled|valid|live|running|current|ongoing)$/i;
const NOT_RUNNING = /expired|ended|finished|inactive|disabled|paused|cancel|scheduled|upcoming|pending|draft/i;
const START = /^(date)?(valid|active|effective)?(on)?(starts?|begins?|from)(at|on|date|time|datetime)?$/;
const END =
  /^(date)?(valid|active|effective)?(on)?(ends?|to|until|till|through|thru|expir[a-z]*)(at|on|date|time|datetime)?$/;
const LEAST_QUANTITY =
  /^(min(imum)?|buy|required|from)?(order|purchase)?(qty|quantity|items|units)(required|from|min)?$/;
const LEAST_SPEND = /^min(imum)?(spend|order|basket|cart|purchase)(value|amount|total)?$/;
const FOR_SOME =
  /^(is|for|needs|requires?)?(member(s|ship)?|loyalty|club|log(ged)?in|subscri[a-z]+|app|coupon|voucher|multibuy)(card)?(only|required|exclusive|codes?)?$/;
const COUPON = /^(?=.*[A-Z]{3})[A-Z\d]{4,15}$/;
const TIER_WORDS = new RegExp(phrases(TIER, "multi[- ]?buy, bundle, quantity, volume, coupon, voucher, loyalty"));
const MAX_DEPTH = 2;

/** The standing of each term. `time` is when the page was read. */
export function standingsOf(terms: Term[], time: number | undefined, depth = 0): Standing[] {
  return terms.flatMap(([name, setting]): Standing[] => {
    const key = name.replace(SUBJECT, "");
    if (setting === null || setting === undefined || setting === "") return [];
    if (typeof setting !== "object") return [standingOf(key, setting, time)];
    if (HARMLESS.test(key)) return [];
    if (depth >= MAX_DEPTH) return ["doubtful"];
    const inner = isItem(setting) ? termsOf(setting) : Object.values(setting).map((one): Term => [name, one]);
    return FOR_SOME.test(key) && Array.isArray(setting) && setting.length > 0
      ? ["void"]
      : standingsOf(inner, time, depth + 1);
  });
}

export function termsOf(item: object): Term[] {
  return Object.entries(item).map(([key, setting]) => [plain(key), setting]);
}

function standingOf(key: string, setting: unknown, time: number | undefined): Standing {
  const voidIf = (isVoid: boolean): Standing => (isVoid ? "void" : "in force");
  const isOff = /^(false|0|no?)$/i.test(String(setting));
  const isFlag = isOff || /^(true|1|y|yes)$/i.test(String(setting));
  if (HARMLESS.test(key) && typeof setting !== "boolean") return "in force";
  if (isFlag && SWITCH.test(key)) return voidIf(isOff);
  if (isFlag && (OFF_SWITCH.test(key) || FOR_SOME.test(key))) return voidIf(!isOff);
  if (LEAST_SPEND.test(key) || (FOR_SOME.test(key) && key.endsWith("code"))) return voidIf(!isOff);
  if (LEAST_QUANTITY.test(key)) return voidIf(Number(setting) > 1);
  if (START.test(key) || END.test(key)) return standingByDate(setting, START.test(key), time);
  if (typeof setting !== "string") return "doubtful";
  if (STATUS.test(key) && RUNNING.test(setting)) return "in force";
  const words = foldText(setting.replaceAll("_", " "));
  const isLimited =
    (STATUS.test(key) && NOT_RUNNING.test(setting)) ||
    (key === "code" && COUPON.test(setting)) ||
    conditionIn(words) !== undefined ||
    TIER_WORDS.test(words);
  return isLimited ? "void" : "doubtful";
}

function standingByDate(setting: unknown, isStart: boolean, time: number | undefined): Standing {
  // Unix time, in seconds or milliseconds. Of dates in words, only ISO's has one reading.
  const digits = /^\d{10}(\d{3})?$/.exec(String(setting))?.[0];
  const date = digits ? new Date(Number(digits.padEnd(13, "0"))).toISOString() : String(setting);
  if (time === undefined || !/^\d{4}-\d\d-\d\d/.test(date) || Number.isNaN(Date.parse(date))) return "doubtful";
  return isInForce(isStart ? periodOf(date, undefined) : periodOf(undefined, date), time) ? "in force" : "void";
}
