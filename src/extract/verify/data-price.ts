// A price from script data may have a lower one beside it, which the page would show once its scripts have run.
import { quote } from "../../model/text.ts";
import { rivalOf } from "../../product/evidence/reductions.ts";
import { trailTo } from "../../product/evidence/state.ts";
import { isMarkup } from "../../product/markup.ts";
import { written } from "./amount.ts";
import { disputed, type MatchedValue, type Verification } from "./verdict.ts";

const HALF_A_CENT = 0.005;

/** For a price that the page does not plainly show. */
export function againstItsData(matched: MatchedValue): Verification | undefined {
  const { view, match, strategy } = matched;
  const isByPattern = strategy.type === "regex-json" && match.machine;
  const trail = match.trail?.() ?? (isByPattern ? trailTo(matched.scope, match.text) : []);
  const rival = rivalOf(view, trail);
  if (!rival) return undefined;
  const value = Number(matched.value);
  const instead = Number((value * rival.ratio).toPrecision(12));
  // A shop's own arithmetic leaves such differences.
  if (Math.abs(instead - value) < Math.min(HALF_A_CENT, value / 1000)) return undefined;
  // "Free delivery over $25" says nothing of a promotion at that price.
  const shown = isMarkup(view.page) ? view.amounts().filter(({ run, role }) => !run.hidden && role !== "fee") : [];
  const rolesOf = (amount: number): string[] => shown.flatMap((one) => (one.value === amount ? one.role : []));
  const isPassedOver =
    !rolesOf(instead).includes("current") && (rolesOf(instead).length > 0 || rolesOf(value).includes("current"));
  if (isPassedOver) return undefined;
  const other = `${quote(rival.path, 60)}, ${written(instead)}`;
  const flaw = rival.isGross ? "lacks tax" : "is not on offer to every shopper now";
  const objection =
    instead < value ? `but the same data has the lower ${other}` : `which ${flaw}; the same data has ${other}`;
  return { ...disputed(objection), instead };
}
