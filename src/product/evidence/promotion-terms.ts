// Whether a promotion in script data is for any shopper who buys one item today.
import { foldText } from "../../values/text.ts";
import { isItem } from "../declared/item.ts";
import { isInForce, periodOf } from "../offers/offer.ts";
import { conditionIn } from "../shown/wording.ts";
import { TIER } from "../vocabulary/amounts.ts";
import { phrases } from "../vocabulary/phrases.ts";
import { PROMOTIONAL, plain } from "./state-keys.ts";

/** `doubtful`: it has a term that is not understood, which may be a condition. */
export type Standing = "in force" | "doubtful" | "void";

/** A key in plain form, and its value. */
export type Term = [key: string, setting: unknown];

/** What a term's key may say of its subject, as `promoEndDate` does. */
const SUBJECT = new RegExp(`${PROMOTIONAL}|discount|sale|special|price`, "g");
const HARMLESS = /^(currency(code|iso)?|percent(age)?|savings?|amount|id|typename)?$/;
const SWITCH = /^(is|has)?(on|active|enabled|valid|live|applied|current)?$/;
const OFF_SWITCH = /^(is|has)?(expired|ended|inactive|disabled|upcoming)$/;
const STATUS = /^(status|state)$/;
const RUNNING = /^(active|enabled|valid|live|running|current|ongoing)$/i;
const NOT_RUNNING = /\b(expired|ended|finished|inactive|disabled|paused|cancel|scheduled|upcoming|pending|draft)/;
const dateKey = (words: string): RegExp =>
  new RegExp(`^(date)?(valid|active|effective)?(on)?(${words})(at|on|date|time|datetime|timestamp)?(utc|gmt)?$`);
const START = dateKey("starts?|begins?|from");
const END = dateKey("ends?|finish(es)?|to|until|till|through|thru|expir[a-z]*");
/** Databases write "no date" as the first one that they have, such as 0001-01-01 or 1970-01-01. */
const NO_DATE = /^(0+$|[01]\d{3}-)/;
const LEAST_QUANTITY =
  /^(min(imum)?|buy|required|from)?(order|purchase)?(qty|quantity|items|units)(required|from|min)?$/;
/** These may as well count what is left at the price. */
const BARE_QUANTITY = /^(qty|quantity|items|units)$/;
const MAX_MULTI_BUY = 12;
const LEAST_SPEND = /^min(imum)?(spend|order|basket|cart|purchase)(value|amount|total)?$/;
const MAY_LIMIT =
  "(store|credit)?card|account|registration|sign(ed)?(in|up)|newcustomers?|firstorder|students?|staff|employees?|(in)?store|tradein";
const FOR_SOME = new RegExp(
  [
    "^(is|for|needs|requires?)?(member(s|ship)?|loyalty|club|log(ged)?in|subscri[a-z]+|app|coupon|voucher|multibuy)(card)?(only|required|exclusive|codes?)?$",
    // These are a condition only where the key says so: `inStore: true` may mean "there too".
    `^(needs|requires?)(${MAY_LIMIT})$`,
    // A `storeExclusive` may be what no other retailer has.
    `^(is|for)?(?!storeexclusive)(${MAY_LIMIT})(only|required|exclusive)$`,
  ].join("|"),
);
const INSISTS = /^(needs|requires?)|(only|required|exclusive)$/;
const COUPON = /^(?=.*[A-Z]{3})[A-Z\d]{4,15}$/;
const TIER_WORDS = new RegExp(phrases(TIER, "multi[- ]?buy"));
/** As a promotion's type. Within a label they prove nothing: "Limited quantity". */
const LIMITED_TYPE = /^(bundle|quantity|volume|coupon|voucher)( (discount|price|deal|offer|code))?$/;
/** A clause that may name a condition only to deny it: "No membership needed". */
const DENIAL = new RegExp(
  `${phrases("no, not, non, cannot, without, exclud~, except, kein~, nicht, ohne, sans")}[^.,;]*`,
  "g",
);
/** An object under another key has switches of its own, as in `badge: { enabled: false }`. */
const OWN_TERMS = /^(status|state|validity|schedule|period)$/;
const MAX_DEPTH = 2;

/** The standing of each term. `time` is when the page was read. */
export function standingsOf(terms: Term[], time: number | undefined, depth = 0): Standing[] {
  return terms.flatMap(([name, setting]): Standing[] => {
    const key = name.replace(SUBJECT, "");
    if (setting === null || setting === undefined || setting === "") return [];
    if (typeof setting !== "object") return [standingOf(key, setting, time)];
    const isAnOffer = key === "" && !name.includes("price") && isItem(setting);
    if (HARMLESS.test(key) && !isAnOffer) return [];
    if (depth >= MAX_DEPTH) return ["doubtful"];
    // Beside a `promoPrice`, a lapsed `promotion: { … }` may or may not be the same one.
    if (isAnOffer) return standingsOf(termsOf(setting), time, depth + 1).includes("void") ? ["doubtful"] : [];
    const inner = isItem(setting) ? termsOf(setting) : Object.values(setting).map((one): Term => [name, one]);
    if (FOR_SOME.test(key) && Array.isArray(setting) && setting.length > 0) return ["void"];
    const isForeign = ([one]: Term): boolean => !OWN_TERMS.test(key) && (SWITCH.test(one) || OFF_SWITCH.test(one));
    return inner.flatMap((term) =>
      standingsOf([term], time, depth + 1).map((one) => (one === "void" && isForeign(term) ? "doubtful" : one)),
    );
  });
}

/** Whether a term such as `membersOnly: true` limits who may buy, though it does not say at which price. */
export function isLimit([key, setting]: Term): boolean {
  return INSISTS.test(key) && FOR_SOME.test(key) && flagOf(setting) === true;
}

export function termsOf(item: object): Term[] {
  return Object.entries(item).map(([key, setting]) => [plain(key), setting]);
}

/** Undefined for what is no flag. */
export function flagOf(setting: unknown): boolean | undefined {
  if (typeof setting === "object") return undefined;
  if (/^(false|0(\.0+)?|no?)$/i.test(String(setting))) return false;
  return /^(true|1|y|yes)$/i.test(String(setting)) || undefined;
}

function standingOf(key: string, setting: unknown, time: number | undefined): Standing {
  const voidIf = (isVoid: boolean): Standing => (isVoid ? "void" : "in force");
  const [isOff, isFlag] = [flagOf(setting) === false, flagOf(setting) !== undefined];
  if (HARMLESS.test(key) && typeof setting !== "boolean") return "in force";
  if (isFlag && SWITCH.test(key)) return voidIf(isOff);
  if (typeof setting === "boolean" && STATUS.test(key)) return voidIf(isOff);
  if (isFlag && (OFF_SWITCH.test(key) || FOR_SOME.test(key))) return voidIf(!isOff);
  if (LEAST_SPEND.test(key) || (FOR_SOME.test(key) && key.endsWith("code"))) return voidIf(!isOff);
  if (BARE_QUANTITY.test(key) && Number(setting) > MAX_MULTI_BUY) return "doubtful";
  if (LEAST_QUANTITY.test(key)) return voidIf(Number(setting) > 1);
  if (START.test(key) || END.test(key)) return standingByDate(setting, START.test(key), time);
  if (typeof setting !== "string") return "doubtful";
  if (STATUS.test(key) && RUNNING.test(setting)) return "in force";
  const words = foldText(setting.replaceAll("_", " ")).replace(DENIAL, "");
  const isLimited =
    (STATUS.test(key) && NOT_RUNNING.test(words)) ||
    (key === "code" && COUPON.test(setting)) ||
    conditionIn(words) !== undefined ||
    LIMITED_TYPE.test(words) ||
    TIER_WORDS.test(words);
  return isLimited ? "void" : "doubtful";
}

function standingByDate(setting: unknown, isStart: boolean, time: number | undefined): Standing {
  if (NO_DATE.test(String(setting))) return "in force";
  if (time === undefined) return "doubtful";
  const dates = readingsOf(String(setting)).filter((date) => !Number.isNaN(Date.parse(date)));
  const runs = dates.map((date) => isInForce(isStart ? periodOf(date, undefined) : periodOf(undefined, date), time));
  if (new Set(runs).size !== 1) return "doubtful";
  return runs[0] ? "in force" : "void";
}

/** In ISO's form. Unix time is in seconds or milliseconds, and `03/04/2027` has two readings. */
function readingsOf(date: string): string[] {
  if (/^\d{10}(\d{3})?$/.test(date)) return [new Date(Number(date.padEnd(13, "0"))).toISOString()];
  if (/^\d{4}-\d\d-\d\d/.test(date)) return [date];
  const [, first, second, year] = /^(\d\d)[./-](\d\d)[./-](2\d{3})\b/.exec(date) ?? [];
  return year ? [`${year}-${second}-${first}`, `${year}-${first}-${second}`] : [];
}
