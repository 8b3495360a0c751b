// The library: the same jobs as the commands. Each takes one options object, returns plain data, prints nothing, and
// rejects with a SitespecError where the command would exit 2.

export type { BumpOptions } from "./commands/bump.ts";
export type { CaptureOptions } from "./commands/capture.ts";
export type { CheckOptions } from "./commands/check.ts";
export type { CompactOptions } from "./commands/compact.ts";
export type { ConfirmOptions, ConfirmSeveralOptions } from "./commands/confirm.ts";
export type { ExportChangesOptions, ExportOptions, WriteExportOptions } from "./commands/export.ts";
export type { ExtractOptions } from "./commands/extract.ts";
export type { HistoryOptions } from "./commands/history.ts";
export type { InitOptions } from "./commands/init.ts";
export type { IssuesOptions } from "./commands/issues.ts";
export type { MonitorOptions } from "./commands/monitor.ts";
export type { NewOptions } from "./commands/new.ts";
export type { NewFromOptions } from "./commands/new-from.ts";
export type { NotifyOptions } from "./commands/notify.ts";
export type { JobOptions, SpecsOptions } from "./commands/options.ts";
export type { RepairOptions } from "./commands/repair.ts";
export type { RestoreOptions } from "./commands/restore.ts";
export type { StatusOptions } from "./commands/status.ts";
export type { DemoOptions } from "./demo/demo.ts";
export * from "./library/jobs.ts";
export type * from "./model/capture.ts";
export type * from "./model/check.ts";
export type * from "./model/demo.ts";
export type { Diagnostic, Severity } from "./model/diagnostic.ts";
export { SitespecError } from "./model/diagnostic.ts";
export type { DiagnosticCode } from "./model/diagnostic-code.ts";
export type { DraftedSite, DraftReport, FleetDraftReport } from "./model/draft.ts";
export type { Alert, AlertKind } from "./model/drift.ts";
export type * from "./model/exported.ts";
export type { UnknownPeriod } from "./model/history.ts";
export type { InitReport } from "./model/init.ts";
export type { IssueOutcome, IssueReport } from "./model/issue.ts";
export type { Delivery, HookAlert, HookChange, HookPayload, NotifyReport } from "./model/notify.ts";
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
export type { SiteStatus, StatusReport, Trouble } from "./model/status.ts";
export { TOOL_VERSION as version } from "./model/version.ts";
export { renderCheckMarkdown } from "./report/check-markdown.ts";
export type { Config } from "./spec/config-format.ts";
export type { Expected } from "./spec/expected-format.ts";
export type { FieldRules, SpecFile, Strategy } from "./spec/format.ts";
