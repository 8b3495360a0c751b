import { posix } from "node:path";
import { canonicalJson, sha256 } from "../model/canonical.ts";
import { isOneOf, remember } from "../model/collections.ts";
import { LIMITS } from "../model/limits.ts";
import type { PageInput } from "../model/page.ts";
import type { Candidate, FetchHookRunner, HookFailure, HookOutcome, PluginBody } from "../model/plugin.ts";
import { quote } from "../model/text.ts";
import type { Field, Spec } from "../spec/spec.ts";
import { PluginProcess } from "./plugin-process.ts";
import type { PluginSource } from "./plugin-protocol.ts";

/** By content, since a worker gets a fresh copy of the spec with each job. These processes never hold a secret. */
const extractors = new Map<string, PluginProcess>();

export async function callExtractHook(spec: Spec, page: PageInput): Promise<HookOutcome<Candidate[]>> {
  const source = sourceOf(spec);
  const runner = remember(extractors, sha256(canonicalJson([spec.name, source])), () => new PluginProcess(source));
  const outcome = await runner.call({ hook: "extract", page });
  if ("failure" in outcome) return blame("extract", `failed: ${quote(outcome.failure.message, 300)}`);
  if ("absent" in outcome) {
    const unread = Object.keys(spec.fields).find((name) => asksPlugin(spec.fields[name]));
    return unread ? blame("extract", `is missing, and ${quote(unread)} needs it`) : outcome;
  }
  const problem = candidatesProblem(outcome.value, spec);
  return problem ? blame("extract", problem) : { value: outcome.value as Candidate[] };
}

export function fetchHookOf(spec: Spec, secrets: Record<string, string>): FetchHookRunner {
  const runner = new PluginProcess(sourceOf(spec));
  return {
    async call(url, options) {
      const outcome = await runner.call({ hook: "fetch", url, secrets }, options);
      if ("absent" in outcome || ("failure" in outcome && outcome.failure.category)) return outcome;
      if ("failure" in outcome) return blame("fetch", `failed: ${quote(outcome.failure.message, 300)}`);
      if (isBody(outcome.value)) return { value: outcome.value };
      return blame("fetch", "must return a response, or `{ body, contentType }` with text or bytes as the body");
    },
    stop: () => runner.stop(),
  };
}

function sourceOf({ plugin = "", pluginFiles = {} }: Spec): PluginSource {
  return { entry: posix.normalize(plugin), files: pluginFiles };
}

function blame(hook: string, problem: string): { failure: HookFailure } {
  return { failure: { message: `the plugin's \`${hook}\` hook ${problem}` } };
}

function candidatesProblem(value: unknown, { fields }: Spec): string | undefined {
  const isObject = (item: unknown): boolean => Object.prototype.toString.call(item) === "[object Object]";
  if (Array.isArray(value) && value.length > LIMITS.pageElements) return `gave over ${LIMITS.pageElements} records`;
  if (!Array.isArray(value) || !Array.from(value).every(isObject))
    return "must return an array with one object for each record";
  for (const [name, raw] of value.flatMap((candidate) => Object.entries(candidate))) {
    if (!Object.hasOwn(fields, name)) return `gave ${quote(name)}, which is not a field of the spec`;
    if (!asksPlugin(fields[name])) return `gave ${quote(name)}, which has no \`plugin\` strategy`;
    const isRaw = raw == null || typeof raw === "string" || typeof raw === "boolean" || Number.isFinite(raw);
    if (!isRaw) return `gave ${quote(name)} a value that is not text, a finite number, a boolean or null`;
  }
  // A strategy sees the whole page, so it would give every record the first one's value.
  const [shared] = Object.entries(fields).filter(([, { strategies }]) =>
    strategies.some(({ type, scope }) => scope !== "page" && !isOneOf(type, "plugin", "const", "url")),
  );
  if (!shared || value.length < 2) return undefined;
  return `gave several records, but a strategy of ${quote(shared[0])} reads the whole page; drop it, or say \`scope: page\``;
}

function asksPlugin(field?: Field): boolean {
  return field?.strategies.some(({ type }) => type === "plugin") ?? false;
}

function isBody(value: unknown): value is PluginBody {
  const { body, contentType = "", redirectedTo = "" } = value as PluginBody;
  const hasContent = typeof body === "string" || body instanceof Uint8Array;
  return hasContent && typeof contentType === "string" && typeof redirectedTo === "string";
}
