import { type Alert, type AlertKind, causeKey } from "../../model/drift.ts";
import type { IssueContext } from "../../model/issue.ts";
import { shellWord } from "../../model/text.ts";
import { fence } from "../markdown.ts";
import { stateFlag } from "./parts.ts";

const MAX_STEPS = 10;

type Step = [command: string, purpose: string];
/** `spec` is a shell word, and `state` the option that reaches the state. */
type Steps = (spec: string, state: string, alert: Alert) => Step[];

const mend: Steps = (spec, state) => [
  [`capture ${spec} --from-drift${state}`, "make fixtures of the pages that show it"],
  [`repair ${spec} --write`, "mend the spec from them"],
  ["check", "see what the change does to records"],
];
const explain: Steps = (spec, _state, { samples: [sample] }) =>
  sample ? [[`extract ${spec} ${shellWord(sample.url)} --explain`, "trace every strategy"]] : [];
const rerun: Steps = (spec, state) => [[`monitor ${spec} --dry-run${state}`, "see every failure, and change nothing"]];
const release: Steps = (spec, state) => [[`confirm ${spec} --all${state}`, "only if the new values are right"]];
const accept: Steps = (spec, state, alert) => [
  [`confirm ${spec} ${shellWord(causeKey(alert))}${state}`, "only if the site really is like this now"],
];

const STEPS: Record<AlertKind, Steps[]> = {
  value_shift: [explain, release],
  marker_missing: [mend],
  invalid_pages: [rerun, accept],
  fallback_rate: [mend],
  rejections: [mend],
  cross_check: [explain],
  null_rate: [mend, accept],
  record_count: [rerun, accept],
  denied: [rerun],
  unreachable: [rerun],
  values_held: [explain, release],
  gate_blocked: [rerun],
  stale: [rerun],
};

/** Whether `repair` may have an answer to it. */
export function isMendable({ kind }: Alert): boolean {
  return STEPS[kind].includes(mend);
}

export function nextSteps(name: string, alerts: Alert[], context: IssueContext): string {
  const all = alerts.flatMap((alert) =>
    STEPS[alert.kind].flatMap((steps) => steps(shellWord(name), stateFlag(context), alert)),
  );
  // One command for each purpose will do, but every alert has its own `confirm`.
  const steps = new Map(all.map((step) => [step[0].startsWith("confirm") ? step[0] : step[1], step]));
  // Pasting the block must not publish anything, so what needs a person's judgement is commented out.
  const lines = [...steps.values()]
    .slice(0, MAX_STEPS)
    .map(([command, purpose]) => `# ${purpose}\n${command.startsWith("confirm") ? "# " : ""}sitespec ${command}`);
  return fence(lines.join("\n"), "sh");
}
