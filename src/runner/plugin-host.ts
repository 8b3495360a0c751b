// The program that a plugin runs in. It answers one call at a time, and ends with its parent.
import { LIMITS } from "../model/limits.ts";
import type { FetchContext, HookFailure, HookOutcome, Plugin, RequestOutcome } from "../model/plugin.ts";
import { decodePage } from "../page/decode.ts";
import { loadPlugin } from "./plugin-module.ts";
import { pluginPage } from "./plugin-page.ts";
import type { FromHost, HookCall, PluginSource, ToHost } from "./plugin-protocol.ts";
import { withinTimeLimit } from "./time-limit.ts";

class RequestError extends Error {
  readonly category: HookFailure["category"];
  readonly status: HookFailure["status"];

  constructor({ message, category, status }: HookFailure) {
    super(message);
    this.category = category;
    this.status = status;
  }
}

let source: PluginSource;
let plugin: Promise<Plugin> | undefined;
let requests = 0;
const waiting = new Map<number, (outcome: RequestOutcome) => void>();

const send = (message: FromHost): void => void process.send?.(message);

const request: FetchContext["request"] = async (url, { method, headers, body } = {}) => {
  const id = requests++;
  send({ request: id, url: String(url), init: { method, headers, body } });
  const outcome = await new Promise<RequestOutcome>((resolve) => waiting.set(id, resolve));
  waiting.delete(id);
  if ("failure" in outcome) throw new RequestError(outcome.failure);
  const { response } = outcome;
  return {
    ...response,
    get text() {
      return decodePage(response.body, response.contentType);
    },
  };
};

async function run(call: HookCall): Promise<HookOutcome> {
  plugin ??= loadPlugin(source);
  const hooks = await plugin;
  if (!hooks[call.hook]) return { absent: true };
  if (call.hook === "extract") return { value: await bounded(() => hooks.extract?.(pluginPage(call.page))) };
  const context = { request, secrets: call.secrets };
  const { body, contentType, redirectedTo } = (await bounded(() => hooks.fetch?.(call.url, context))) ?? {};
  return { value: { body, contentType, redirectedTo } };
}

/** The parent stops a hook that hangs. This ends a loop whose parent was killed first. */
function bounded<T>(hook: () => T): T {
  return withinTimeLimit(hook, 2 * LIMITS.pageMilliseconds);
}

/** With the line of the plugin that threw, and no frame of ours. */
function describe(error: unknown): HookFailure {
  if (error instanceof RequestError) return { message: error.message, category: error.category, status: error.status };
  const frames = String((error as Error | undefined)?.stack).matchAll(/^ +at (?:.* \(|async )?(.+):(\d+):\d+\)?$/gm);
  const frame = [...frames].find(([, file = ""]) => Object.hasOwn(source.files, file));
  return { message: `${frame ? `${frame[1]}:${frame[2]}: ` : ""}${String(error).replace(/^Error: /, "")}` };
}

process.on("message", async (message: ToHost) => {
  if ("source" in message) source = message.source;
  else if ("answers" in message) waiting.get(message.answers)?.(message);
  else {
    try {
      send({ outcome: await run(message.call) });
    } catch (error) {
      send({ outcome: { failure: describe(error) } });
    }
  }
});
// Of several requests that fail together, a hook hears of the first alone.
process.on("unhandledRejection", (error) => {
  if (!(error instanceof RequestError)) throw error;
});
process.on("disconnect", () => process.exit());
