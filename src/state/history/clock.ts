import type { HistoryStep } from "../../model/history.ts";

export type Dated = Pick<HistoryStep, "number" | "at">;

/** Without the steps that a wrong clock dated. Where time runs backwards, the side with fewer steps is the wrong one. */
export function rightlyDated(steps: Dated[]): Dated[] {
  const kept: Dated[] = [];
  for (let place = 0; place < steps.length; ) {
    const [step, latest] = [steps[place] as Dated, kept.at(-1)];
    if (!latest || step.at >= latest.at) {
      kept.push(step);
      place++;
      continue;
    }
    // Either the steps kept since `agreed` were dated too late, or those from here to `caughtUp` too early.
    const agreed = kept.findLastIndex(({ at }) => at <= step.at);
    const ahead = latest.number - (kept[agreed]?.number ?? 0);
    const caughtUp = steps.findIndex(({ at }, later) => later > place && at >= latest.at);
    const behind = (caughtUp < 0 ? steps.length : caughtUp) - place;
    if (behind < ahead || (behind === ahead && caughtUp >= 0)) place += behind;
    else kept.length = agreed + 1;
  }
  return kept;
}
