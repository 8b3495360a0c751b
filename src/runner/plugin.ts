import { posix } from "node:path";
import { canonicalJson, sha256 } from "../model/canonical.ts";
import { remember } from "../model/collections.ts";
import { LIMITS } from "../model/limits.ts";
import type { PageInput } from "../model/page.ts";
import type { Candidate, FetchHookRunner, HookFailure, HookOutcome, PluginBody } from "../model/plugin.ts";
import { quote } from "../model/text.ts";
import type { Spec } from "../spec/spec.ts";
import { PluginProcess } from "./plugin-process.ts";
import type { PluginSource } from "./plugin-protocol.ts";

/** By content, since a worker gets a fresh copy of the spec with each job. These processes never hold a secret. */
const extractors = new Map<string, PluginProcess>();

export async function callExtractHook(spec: Spec, page: PageInput): Promise<HookOutcome<Candidate[]>> {
  const source = sourceOf(spec);
  const runner = remember(extractors, sha256(canonicalJson([spec.name, source])), () => new PluginProcess(source));
  const outcome = await runner.call({ hook: "extract", page });
  return checked(outcome, "extract", (value) => candidatesProblem(value, spec));
}

export function fetchHookOf(spec: Spec, secrets: Record<string, string>): FetchHookRunner {
  const runner = new PluginProcess(sourceOf(spec));
  return {
    call: async (url, options) =>
      checked(await runner.call({ hook: "fetch", url, secrets }, options), "fetch", bodyProblem),
    stop: () => runner.stop(),
  };
}

function sourceOf({ plugin = "", pluginFiles = {} }: Spec): PluginSource {
  return { entry: posix.normalize(plugin), files: pluginFiles };
}

function checked<Value>(
  outcome: HookOutcome,
  hook: string,
  problemOf: (value: unknown) => string | undefined,
): HookOutcome<Value> {
  const blame = (problem: string): { failure: HookFailure } => ({
    failure: { message: `the plugin's \`${hook}\` hook ${problem}` },
  });
  if ("failure" in outcome)
    return outcome.failure.category ? outcome : blame(`failed: ${quote(outcome.failure.message, 300)}`);
  const problem = "value" in outcome ? problemOf(outcome.value) : undefined;
  return problem ? blame(problem) : (outcome as HookOutcome<Value>);
}

function candidatesProblem(value: unknown, spec: Spec): string | undefined {
  const isObject = (item: unknown): boolean => Object.prototype.toString.call(item) === "[object Object]";
  if (!Array.isArray(value) || !Array.from(value).every(isObject))
    return "must return an array with one object for each record";
  if (value.length > LIMITS.pageElements) return `gave more than ${LIMITS.pageElements} records`;
  for (const [field, raw] of value.flatMap((candidate) => Object.entries(candidate))) {
    if (!Object.hasOwn(spec.fields, field)) return `gave ${quote(field)}, which is not a field of the spec`;
    const isRaw = raw == null || typeof raw === "string" || typeof raw === "boolean" || Number.isFinite(raw);
    if (!isRaw) return `gave ${quote(field)} a value that is not text, a finite number, a boolean or null`;
  }
  return undefined;
}

function bodyProblem(value: unknown): string | undefined {
  const { body, contentType = "", redirectedTo = "" } = value as PluginBody;
  const isBody = typeof body === "string" || body instanceof Uint8Array;
  if (isBody && typeof contentType === "string" && typeof redirectedTo === "string") return undefined;
  return "must return a response, or `{ body, contentType }` with text or bytes as the body";
}
