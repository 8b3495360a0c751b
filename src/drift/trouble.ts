// The one cause to name first for a site in trouble, its place in the spec, and the command to run next.
import type { Diagnostic, Location } from "../model/diagnostic.ts";
import { type Alert, type AlertKind, type Cause, causeKey, type Diagnosis, type DriftState } from "../model/drift.ts";
import type { Block, GateRule } from "../model/gate.ts";
import type { Trouble } from "../model/status.ts";
import { shellWord } from "../model/text.ts";
import { lacksChoice } from "../product/choice-marker.ts";
import { namesPages } from "../spec/source-plan.ts";
import type { Spec } from "../spec/spec.ts";
import type { KeyPath } from "../spec/yaml-file.ts";
import { alertsAt } from "./age.ts";
import { openBlocks, type SiteAtTime, whyStale } from "./health.ts";
import { rootCauses } from "./root-causes.ts";
import { ALERT_KINDS, headline, ruleFor } from "./rules.ts";
import { parseSeries, winRate } from "./series.ts";

export interface TroubledSpec {
  name: string;
  spec?: Spec;
  locate(path: KeyPath, part: "key"): Location;
  /** What ends a command, so that it reaches the same state: ` --state-branch`. */
  stateFlag: string;
  /** Pages that show the trouble were kept. */
  hasEvidence: boolean;
}

const ACCESS: AlertKind[] = ["denied", "unreachable"];
const UNREAD: AlertKind[] = ["marker_missing", "invalid_pages"];
/** The causes that can lead to each kind of block, and where in a spec the block is decided. */
const BLOCKS: Partial<Record<GateRule, { causes?: AlertKind[]; place: Diagnosis["place"] }>> = {
  listing_failed: { causes: UNREAD, place: ["source"] },
  failed_pages: { causes: UNREAD, place: ["source"] },
  gone_pages: { causes: ["invalid_pages"], place: ["source"] },
  gone_listings: { causes: ["invalid_pages"], place: ["source"] },
  pagination_loop: { place: ["source", "next"] },
  max_pages: { place: ["source", "next"] },
  disputed: { causes: ["disputed"], place: ["fields"] },
  value_shift: { causes: ["value_shift"], place: ["fields"] },
  rejected_rate: { causes: ["rejections", "cross_check"], place: ["fields"] },
  identity_conflict: { place: ["identity"] },
  identity_change: { place: ["identity"] },
  record_collapse: { causes: ["record_count"], place: ["source"] },
};
/** The state files that `restore --mend` makes whole. */
const MENDABLE = /(^|[\\/])(records|changes|history)[.-][^\\/]*$/;

export function troubleOfBroken(site: TroubledSpec, problem: Diagnostic): Trouble {
  const { code, message, help, file, line, sourceLine } = problem;
  const spec = shellWord(site.name);
  const common = { message, help: help?.replace("<spec>", () => spec), file, line, sourceLine };
  if (!code.startsWith("state-")) return { cause: "the spec does not load", ...common, next: `sitespec lint ${spec}` };
  const isMendable = code === "state-corrupt" && MENDABLE.test(file ?? "");
  const next = isMendable ? `sitespec restore ${spec} --mend${site.stateFlag}` : null;
  return { cause: "the state cannot be read", ...common, next };
}

/** Undefined for a site that is well, or disabled. `status`, the page and the site's issue all lead with this. */
export function diagnose(site: SiteAtTime, spec: Spec | undefined): Diagnosis | undefined {
  const { drift, settings, disabled, now } = site;
  if (disabled !== undefined) return undefined;
  const alerts = drift ? alertsAt(drift, settings, now) : [];
  const [block] = openBlocks(site);
  if (block) return ofBlock(block, drift, spec);
  const why = whyStale(site);
  return why === undefined ? drift && ofAlerts(alerts, drift, spec) : ofStale(why, alerts);
}

export function troubleOf(site: TroubledSpec, diagnosis: Diagnosis): Trouble {
  const { cause, message, help, place } = diagnosis;
  return { cause, message, help, ...located(site, place), next: nextCommand(site, diagnosis) };
}

export function isRootOf(diagnosis: Diagnosis | undefined, alert: Alert): boolean {
  return diagnosis?.root !== undefined && causeKey(diagnosis.root) === causeKey(alert);
}

/** Only what the blocked run itself showed counts: an alert that is open from before has nothing to do with it. */
function ofBlock(block: Block, drift: DriftState | undefined, spec: Spec | undefined): Diagnosis {
  const { message, rule, confirmable } = block;
  const shown = drift && rule !== "could_not_run" ? shownByLatestRun(drift) : [];
  // `gate_blocked` is shown by every blocked run but one that the site's refusal blocked.
  const blocked = shown.find(({ kind }) => kind === "gate_blocked");
  const kinds = [...(blocked ? [] : ACCESS), ...(BLOCKS[rule]?.causes ?? [])];
  const [cause] = kinds.flatMap((kind) => shown.filter((one) => one.kind === kind));
  const steps = cause ? stepsFor(cause, spec) : [];
  return {
    cause: cause ? headline(cause) : message.replace(/; .*/s, ""),
    message,
    help: (cause && ACCESS.includes(cause.kind) && ruleFor(cause.kind).advice) || block.help,
    root: cause ?? blocked,
    place: cause ? placeOf(cause, spec) : (BLOCKS[rule]?.place ?? []),
    steps: confirmable ? [...steps.filter((step) => step === "repair"), "release"] : steps,
  };
}

/** Other alerts are ignored here: the site is not blocked, so they cannot be why its data is old. */
function ofStale(why: string, alerts: Alert[]): Diagnosis {
  const root = alerts.find(({ kind }) => kind === "stale");
  const { advice, steps } = ruleFor("stale");
  return { cause: root?.message ?? why, message: why, help: advice, root, place: ["source"], steps };
}

/** An alert that the latest run did not show is on its way to closing. */
function ofAlerts(alerts: Alert[], drift: DriftState, spec: Spec | undefined): Diagnosis | undefined {
  const roots = rootCauses(alerts);
  const current = roots.find(({ seenAt }) => seenAt === drift.runs.at(-1)?.at);
  const root = current ?? roots.find((alert) => !isRecovering(alert, drift)) ?? roots[0];
  if (!root) return undefined;
  const [{ advice }, steps] = [ruleFor(root.kind), stepsFor(root, spec)];
  const found = { cause: headline(root), message: root.message, root, place: placeOf(root, spec) };
  if (current || !isRecovering(root, drift)) return { ...found, help: advice, steps };
  const help = "That was an earlier run, and the latest was clean. The alert closes by itself if the site stays so.";
  return { ...found, cause: `recovering from: ${found.cause}`, help, steps: [], isRecovering: true };
}

/** `repair` leaves a store's marker alone. */
function stepsFor({ kind, subject }: Cause, spec: Spec | undefined): Diagnosis["steps"] {
  return kind === "marker_missing" && lacksChoice(spec?.page?.require, subject) ? ["explain"] : ruleFor(kind).steps;
}

/** The latest run counts towards closing the alert. One good run of strategies that nobody changed may be luck. */
function isRecovering(alert: Alert, { streaks, fields }: DriftState): boolean {
  if (alert.kind !== "fallback_rate") return Boolean(streaks[causeKey(alert)]?.clean);
  const field = fields[alert.field ?? ""];
  const latest = field?.mended && parseSeries(field.history).at(-1);
  return latest !== undefined && winRate(latest) === 1;
}

/** The part of the spec that a cause concerns. */
export function placeOf({ kind, field, subject }: Cause, spec: Spec | undefined): Diagnosis["place"] {
  if (field !== undefined) return kind === "fallback_rate" ? ["fields", field, "strategies", 0] : ["fields", field];
  if (subject === "identity_conflict") return ["identity"];
  if (kind !== "marker_missing") return kind === "rejections" ? ["fields"] : ["source"];
  // Once repaired, the selector is one of a list.
  const holdsIt = (selector = ""): boolean => `, ${selector}, `.includes(`, ${subject}, `);
  const markers = spec?.page?.require ?? [];
  const required = markers.includes(subject ?? "") ? markers.indexOf(subject ?? "") : markers.findIndex(holdsIt);
  if (required >= 0) return ["page", "require", required];
  return holdsIt(spec?.source?.follow?.selector) ? ["source", "follow"] : ["records", "each"];
}

/** Includes causes that are not alerts yet: `denied`, for one, becomes an alert only on its third run. */
function shownByLatestRun({ alerts, streaks, runs, fields }: DriftState): (Cause | Alert)[] {
  const pending = Object.keys(streaks).filter((key) => streaks[key]?.bad);
  return [
    ...alerts.filter(({ seenAt }) => seenAt === runs.at(-1)?.at),
    ...pending.flatMap((key): Cause | [] => {
      const kind = ALERT_KINDS.find((known) => known === key.split(":")[0]);
      if (!kind) return [];
      const named = (field: string): boolean => `${key}:`.startsWith(`${causeKey({ kind, field })}:`);
      const field = kind === "marker_missing" ? undefined : Object.keys(fields).find(named);
      return { kind, field, subject: key.slice(causeKey({ kind, field }).length + 1) || undefined };
    }),
  ];
}

export function located(
  site: Pick<TroubledSpec, "spec" | "locate">,
  path: KeyPath,
): Pick<Trouble, "file" | "line" | "sourceLine"> {
  // A spec that takes its pages from the watch list may have no `source` to point at.
  const isOfHost = String(path) === "source" && site.spec !== undefined && !namesPages(site.spec);
  const { file, line, sourceLine } = site.locate(isOfHost ? ["site"] : path, "key");
  return { file, line, sourceLine };
}

/** Each of these only looks, and changes nothing. */
export function nextCommand(site: Omit<TroubledSpec, "spec" | "locate">, { steps, root }: Diagnosis): string {
  const [spec, state] = [shellWord(site.name), site.stateFlag];
  const url = root && "samples" in root ? root.samples[0]?.url : undefined;
  if (steps.includes("repair") && site.hasEvidence) return `sitespec repair ${spec} --from-drift${state}`;
  if (steps.includes("release")) return `sitespec confirm ${spec} --all --dry-run${state}`;
  if (url && (steps.includes("explain") || steps.includes("repair")))
    return `sitespec extract ${spec} ${shellWord(url)} --explain`;
  return `sitespec monitor ${spec} --dry-run${state}`;
}
