import type { PageInput } from "../model/page.ts";
import type { HookOutcome, PluginRequestInit, RequestOutcome } from "../model/plugin.ts";

export interface PluginSource {
  entry: string;
  files: Record<string, string>;
}

export type HookCall =
  { hook: "extract"; page: PageInput } | { hook: "fetch"; url: string; secrets: Record<string, string> };

export type ToHost = { source: PluginSource } | { call: HookCall } | ({ answers: number } & RequestOutcome);

export type FromHost = { outcome: HookOutcome } | { request: number; url: string; init: PluginRequestInit };
