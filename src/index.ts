// The library: the same jobs as the commands. Each takes one options object, returns plain data, prints nothing, and
// rejects with a SitespecError where the command would exit 2. A job's code is loaded when it is first called.

export { SitespecError } from "./model/diagnostic.ts";
export { TOOL_VERSION as version } from "./model/version.ts";

function job<Module, Name extends keyof Module>(load: () => Promise<Module>, name: Name): Module[Name] {
  return (async (...args: unknown[]) =>
    ((await load())[name] as (...args: unknown[]) => unknown)(...args)) as Module[Name];
}

export const demo = job(() => import("./commands/demo.ts"), "demo");
export const init = job(() => import("./commands/init.ts"), "init");
export const lint = job(() => import("./commands/lint.ts"), "lint");
export const extract = job(() => import("./commands/extract.ts"), "extract");
export const test = job(() => import("./commands/test.ts"), "test");
export const check = job(() => import("./commands/check.ts"), "check");
export const accept = job(() => import("./commands/accept.ts"), "accept");
export const bump = job(() => import("./commands/bump.ts"), "bump");
export const capture = job(() => import("./commands/capture.ts"), "capture");
export const newSpec = job(() => import("./commands/new.ts"), "newSpec");
export const repair = job(() => import("./commands/repair.ts"), "repair");
export const monitor = job(() => import("./commands/monitor.ts"), "monitor");
export const exportRecords = job(() => import("./commands/export.ts"), "exportRecords");
export const exportChanges = job(() => import("./commands/export.ts"), "exportChanges");
export const writeExport = job(() => import("./commands/export.ts"), "writeExport");
export const history = job(() => import("./commands/history.ts"), "history");
export const confirm = job(() => import("./commands/confirm.ts"), "confirm");
export const restore = job(() => import("./commands/restore.ts"), "restore");
export const status = job(() => import("./commands/status.ts"), "status");

export type { BumpOptions } from "./commands/bump.ts";
export type { CaptureOptions } from "./commands/capture.ts";
export type { CheckOptions } from "./commands/check.ts";
export type { ConfirmOptions } from "./commands/confirm.ts";
export type { DemoOptions } from "./commands/demo.ts";
export type { ExportOptions, WriteExportOptions } from "./commands/export.ts";
export type { ExtractOptions } from "./commands/extract.ts";
export type { HistoryOptions } from "./commands/history.ts";
export type { InitOptions, InitReport } from "./commands/init.ts";
export type { MonitorOptions } from "./commands/monitor.ts";
export type { NewOptions } from "./commands/new.ts";
export type { JobOptions, SpecsOptions } from "./commands/options.ts";
export type { RepairOptions } from "./commands/repair.ts";
export type { RestoreOptions } from "./commands/restore.ts";
export type { StatusOptions } from "./commands/status.ts";
export type * from "./model/capture.ts";
export type * from "./model/check.ts";
export type * from "./model/demo.ts";
export type { Diagnostic, Severity } from "./model/diagnostic.ts";
export type { DraftReport } from "./model/draft.ts";
export type { Alert } from "./model/drift.ts";
export type * from "./model/exported.ts";
export type { Attempt, Outcome, PageInput, PageResult, UnfetchedPage } from "./model/page.ts";
export type {
  Candidate,
  ExtractHook,
  FetchContext,
  FetchHook,
  Plugin,
  PluginBody,
  PluginElement,
  PluginPage,
  PluginRequestInit,
  PluginResponse,
} from "./model/plugin.ts";
export type * from "./model/record.ts";
export type { RepairReport } from "./model/repair.ts";
export type { Counts, Failure, FailureCategory, MonitorEvent, MonitorReport, SiteReport } from "./model/run.ts";
export type { SiteStatus, StatusReport } from "./model/status.ts";
export { renderCheckMarkdown } from "./report/check-markdown.ts";
export type { Config } from "./spec/config-format.ts";
export type { Expected } from "./spec/expected-format.ts";
export type { FieldRules, SpecFile, Strategy } from "./spec/format.ts";
