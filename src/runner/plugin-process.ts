import { type ChildProcess, fork } from "node:child_process";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { debuglog } from "node:util";
import { LIMITS } from "../model/limits.ts";
import type { HookOptions, HookOutcome } from "../model/plugin.ts";
import type { FromHost, HookCall, PluginSource, ToHost } from "./plugin-protocol.ts";

/** These events run with the base repository's secrets, often beside files from a stranger's pull request. */
const PRIVILEGED_EVENTS = ["pull_request_target", "workflow_run"];
const MAX_REQUESTS = 50;
/** After this many hangs in a row, a plugin fails at once for a while, so that it cannot use up the whole run. */
const MAX_HANGS = 3;
const SUSPENSION_MS = 10 * 60_000;
const MAX_IDLE_PROCESSES = 4;
const HEAP_MEGABYTES = 512;

/** Those with a process and no work, longest idle first. */
const idle = new Set<PluginProcess>();

/**
 * A plugin in a process of its own, started on need. Calls run one at a time, so a hang fails only the page that caused
 * it.
 */
export class PluginProcess {
  readonly #source: PluginSource;
  readonly #limitMs: number;
  #child: ChildProcess | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #hangs = 0;
  #suspendedUntil = 0;
  #absent = false;

  constructor(source: PluginSource, limitMs: number = LIMITS.pageMilliseconds) {
    this.#source = source;
    this.#limitMs = limitMs;
  }

  /** One process serves one hook. Rejects only when the signal aborts. */
  call(call: HookCall, options: HookOptions = {}): Promise<HookOutcome> {
    const outcome = this.#queue.then(() => this.#takeTurn(call, options));
    this.#queue = outcome.catch(() => {});
    return outcome;
  }

  stop(): void {
    this.#child?.kill("SIGKILL");
    this.#child = undefined;
    idle.delete(this);
  }

  async #takeTurn(call: HookCall, options: HookOptions): Promise<HookOutcome> {
    const event = process.env.GITHUB_EVENT_NAME ?? "";
    if (PRIVILEGED_EVENTS.includes(event)) return failed(`plugins never run under the ${event} event`);
    if (this.#absent) return { absent: true };
    if (performance.now() < this.#suspendedUntil) return failed(`it hung on ${MAX_HANGS} pages in a row`);
    options.signal?.throwIfAborted();
    idle.delete(this);
    this.#child ??= this.#start();
    const outcome = await this.#converse(this.#child, call, options);
    this.#absent = "absent" in outcome;
    if (this.#absent) this.stop();
    if (this.#child) idle.add(this);
    if (idle.size > MAX_IDLE_PROCESSES) idle.values().next().value?.stop();
    options.signal?.throwIfAborted();
    return outcome;
  }

  #start(): ChildProcess {
    const child = forkHost();
    // An idle plugin must not keep the command alive; during a call, its timer does.
    child.unref();
    child.channel?.unref();
    const forget = (): void => {
      if (this.#child === child) this.stop();
    };
    child.on("error", forget).on("exit", forget);
    child.send({ source: this.#source } satisfies ToHost);
    return child;
  }

  /** The time limit counts the plugin's own time: it stands still while a request is paced or retried. */
  #converse(child: ChildProcess, call: HookCall, { signal, request }: HookOptions): Promise<HookOutcome> {
    return new Promise((resolve) => {
      const over = new AbortController();
      let [asked, open, leftMs, since] = [0, 0, this.#limitMs, 0];
      let timer: NodeJS.Timeout | undefined;

      const finish = (outcome: HookOutcome): void => {
        clearTimeout(timer);
        over.abort();
        child.off("message", onMessage).off("exit", onExit).off("error", onExit);
        signal?.removeEventListener("abort", onExit);
        resolve(outcome);
      };
      const kill = (message: string): void => {
        this.stop();
        finish(failed(message));
      };
      const onExit = (): void => kill(`its process ended; it crashed, or needed more than ${HEAP_MEGABYTES} MB`);
      const onLate = (): void => {
        if (++this.#hangs >= MAX_HANGS) this.#suspendedUntil = performance.now() + SUSPENSION_MS;
        kill(`it took longer than the limit of ${this.#limitMs / 1000} s`);
      };
      const runClock = (): void => {
        since = performance.now();
        // An answer may be waiting behind other work of this thread, and is read before an immediate runs.
        timer = setTimeout(() => setImmediate(() => over.signal.aborted || open > 0 || onLate()), leftMs);
      };
      const onMessage = async (message: FromHost): Promise<void> => {
        if ("outcome" in message) {
          this.#hangs = 0;
          return finish(message.outcome);
        }
        if (!request || ++asked > MAX_REQUESTS) return kill(`it made more than ${MAX_REQUESTS} requests for one page`);
        if (open++ === 0) leftMs = Math.max(leftMs - (performance.now() - since), 0);
        clearTimeout(timer);
        const answer = await request(message.url, message.init, over.signal).catch((error) => failed(String(error)));
        if (over.signal.aborted) return;
        child.send({ answers: message.request, ...answer } satisfies ToHost);
        if (--open === 0) runClock();
      };

      child.on("message", onMessage).on("exit", onExit).on("error", onExit);
      signal?.addEventListener("abort", onExit);
      runClock();
      child.send({ call } satisfies ToHost);
    });
  }
}

function failed(message: string): { failure: { message: string } } {
  return { failure: { message } };
}

/** With no environment, and no right to read other files, write any, or start programs. */
function forkHost(): ChildProcess {
  const host = createRequire(import.meta.url).resolve("#plugin-host");
  const permission = process.allowedNodeEnvironmentFlags.has("--permission")
    ? "--permission"
    : "--experimental-permission";
  const output = debuglog("sitespec").enabled ? 2 : "ignore";
  return fork(host, {
    env: { TZ: "UTC" },
    execArgv: [
      permission,
      `--allow-fs-read=${dirname(host)}`,
      "--experimental-vm-modules",
      "--no-warnings",
      `--max-old-space-size=${HEAP_MEGABYTES}`,
    ],
    serialization: "advanced",
    stdio: ["ignore", output, output, "ipc"],
  });
}
