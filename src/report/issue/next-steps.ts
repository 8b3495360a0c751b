import { rootCauses } from "../../drift/root-causes.ts";
import { ruleFor } from "../../drift/rules.ts";
import { isRootOf, nextCommand } from "../../drift/trouble.ts";
import { type Alert, causeKey, type NextStep } from "../../model/drift.ts";
import type { IssueContext, SiteTrouble } from "../../model/issue.ts";
import { paragraphs, shellWord } from "../../model/text.ts";
import { code, fence } from "../markdown.ts";
import { stateFlagIn } from "./parts.ts";

const MAX_STEPS = 10;

/** What commands are made of: the spec as a shell word, and the options that reach the state and name the last run. */
interface Words {
  spec: string;
  state: string;
  run: string;
  /** None is kept of pages that are huge, or were fetched with a secret. */
  hasEvidence: boolean;
  isBlocked: boolean;
}

type Step = [purpose: string, ...commands: string[]];
interface Block {
  kind?: NextStep;
  purpose: string;
  script: string;
}
type Steps = (words: Words, alert: Alert) => Step[];

const repair: Steps = ({ spec, state, hasEvidence }, { samples }) => [
  [
    "Make fixtures of the pages that show it, mend the spec from them, and see what that does to records",
    hasEvidence
      ? `capture ${spec} --from-drift${state}`
      : ["capture", spec, ...new Set(samples.map(({ url }) => shellWord(url)))].join(" "),
    `repair ${spec} --write${state}`,
    "check",
  ],
];
const explain: Steps = ({ spec }, { samples: [sample] }) =>
  sample ? [["Trace every strategy", `extract ${spec} ${shellWord(sample.url)} --explain`]] : [];
const rerun: Steps = ({ spec, state }) => [
  ["See every failure, and change nothing", `monitor ${spec} --dry-run${state}`],
];
/** With `--run`, an old copy of the issue cannot release what a later run has read. */
const release = ({ spec, state, run }: Words): Step[] => [
  ["See all that waits for confirmation", `confirm ${spec} --all --dry-run${state}`],
  ["**Only if all of that is right,** publish it", `confirm ${spec} --all${run}${state}`],
];
/** `--all` releases held records only: an optional value that was left out must be named. */
const overrule: Steps = ({ spec, state, run, isBlocked }, { field, samples: [sample] }) => {
  if (isBlocked || !sample) return [];
  const purpose = `**Only if the value of ${code(field ?? "")} is right after all,** publish it, record by record`;
  return [[purpose, `confirm ${spec} ${shellWord(sample.id ?? sample.url)}${run}${state}`]];
};
const accept: Steps = ({ spec, state }, alert) => [
  [
    `**Only if the site really is like this now,** accept ${code(causeKey(alert))} as normal`,
    `confirm ${spec} ${shellWord(causeKey(alert))}${state}`,
  ],
];

const STEPS: Record<NextStep, Steps> = { repair, explain, rerun, release, overrule, accept };

/** The diagnosed cause, and the others that the latest run showed. Nothing can be done about the rest. */
function currentCauses({ alerts, diagnosis, runs }: SiteTrouble): Alert[] {
  if (diagnosis?.isRecovering) return [];
  return rootCauses(alerts).filter((alert) => isRootOf(diagnosis, alert) || alert.seenAt === runs.at(-1)?.at);
}

/** Whether `repair` may have an answer to it. */
export function isMendable(site: SiteTrouble): boolean {
  return currentCauses(site).some(({ kind }) => ruleFor(kind).steps.includes("repair"));
}

/** Each step is a block of its own, to be pasted whole. None has comments, which an interactive zsh would run. */
export function nextSteps(site: SiteTrouble, context: IssueContext): string {
  const { name, lastRun, evidence, diagnosis } = site;
  const run = lastRun ? ` --run ${shellWord(lastRun.runId)}` : "";
  const isBlocked = Boolean(lastRun?.blocks.length);
  const [state, hasEvidence] = [stateFlagIn(context), evidence.length > 0];
  const words = { spec: shellWord(name), state, run, hasEvidence, isBlocked };
  const awaitsWord = lastRun?.blocks.some(({ confirmable }) => confirmable);
  // Accepting an alert publishes nothing, so it is no way out of a block.
  const wanted = currentCauses(site).flatMap((alert) =>
    ruleFor(alert.kind).steps.flatMap((kind) =>
      awaitsWord && kind === "accept" ? [] : blocksOf(kind, STEPS[kind](words, alert)),
    ),
  );
  if (awaitsWord) wanted.push(...blocksOf("release", release(words)));
  const further = [...new Map(wanted.map((block) => [block.purpose, block])).values()];
  const next = diagnosis && nextCommand({ name, stateFlag: state, hasEvidence }, diagnosis);
  // The issue shows the patch that `repair` would print, so it starts with the commands that apply it.
  const isRepairable = hasEvidence && diagnosis?.steps.includes("repair");
  const leads = ({ kind, script }: Block): boolean => (isRepairable ? kind === "repair" : script === next);
  const first: Block[] = next
    ? [further.find(leads) ?? { purpose: "Start with a look that changes nothing", script: next }]
    : [];
  const blocks = [...new Set([...first, ...further])]
    .slice(0, MAX_STEPS)
    .map(({ purpose, script }) => `${purpose}:\n${fence(script, "sh")}`);
  return paragraphs([whereToRun(context), ...blocks]);
}

function blocksOf(kind: NextStep, steps: Step[]): Block[] {
  return steps.map(([purpose, ...commands]) => ({
    kind,
    purpose,
    script: commands.map((one) => `sitespec ${one}`).join("\n"),
  }));
}

function whereToRun({ folder, localState }: IssueContext): string {
  const clone = localState ? "the clone that the monitor runs in, which has its state" : "an up-to-date clone";
  return `Run these in ${folder ? `the folder ${code(folder)} of ` : ""}${clone}.`;
}
