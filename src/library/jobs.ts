// Each job of the library, with the options that it takes.
import type { accept as acceptJob } from "../commands/accept.ts";
import type { BumpOptions, bump as bumpJob } from "../commands/bump.ts";
import type { CaptureOptions, capture as captureJob } from "../commands/capture.ts";
import type { CheckOptions, check as checkJob } from "../commands/check.ts";
import type { CompactOptions, compact as compactJob } from "../commands/compact.ts";
import type { ConfirmOptions, ConfirmSeveralOptions, confirm as confirmJob } from "../commands/confirm.ts";
import type {
  ExportChangesOptions,
  ExportOptions,
  exportChanges as exportChangesJob,
  exportRecords as exportRecordsJob,
  WriteExportOptions,
  writeExport as writeExportJob,
} from "../commands/export.ts";
import type { ExtractOptions, extract as extractJob } from "../commands/extract.ts";
import type { HistoryOptions, history as historyJob } from "../commands/history.ts";
import type { InitOptions, init as initJob } from "../commands/init.ts";
import type { IssuesOptions, issues as issuesJob } from "../commands/issues.ts";
import type { lint as lintJob } from "../commands/lint.ts";
import type { MonitorOptions, monitor as monitorJob } from "../commands/monitor.ts";
import type { NewOptions, newSpec as newSpecJob } from "../commands/new.ts";
import type { NewFromOptions, newSpecs as newSpecsJob } from "../commands/new-from.ts";
import type { NotifyOptions, notify as notifyJob } from "../commands/notify.ts";
import type { SpecsOptions } from "../commands/options.ts";
import type { RepairOptions, repair as repairJob } from "../commands/repair.ts";
import type { RestoreOptions, restore as restoreJob } from "../commands/restore.ts";
import type { StatusOptions, status as statusJob } from "../commands/status.ts";
import type { test as testJob } from "../commands/test.ts";
import type { DemoOptions, demo as demoJob } from "../demo/demo.ts";
import { type Accepted, job } from "./job.ts";

const CWD = { cwd: "text" } as const;
const SPECS = { ...CWD, specs: "a list of texts" } as const;
const STATE = { ...CWD, state: "text or an object", stateBranch: "text, true or false" } as const;
const WRITING = { ...STATE, dryRun: "true or false", now: "a function" } as const;
const EXPORT = { ...SPECS, ...STATE, onProblem: "a function", now: "a function" } as const;
const DRAFTING = {
  ...CWD,
  locale: "text",
  headers: "a list of texts",
  extends: "text",
  variants: "true or false",
} as const;

export const accept: typeof acceptJob = job(
  "accept",
  async () => (await import("../commands/accept.ts")).accept,
  SPECS satisfies Accepted<SpecsOptions>,
);

export const bump: typeof bumpJob = job("bump", async () => (await import("../commands/bump.ts")).bump, {
  ...CWD,
  base: "text",
  spec: "text",
  message: "text",
  size: ["major", "minor", "patch"],
} satisfies Accepted<BumpOptions>);

export const capture: typeof captureJob = job(
  "capture",
  async () => (await import("../commands/capture.ts")).capture,
  {
    ...STATE,
    spec: "text",
    urls: "a list of texts",
    count: "a number",
    listing: "true or false",
    fromDrift: "true or false",
    onFetch: "a function",
  } satisfies Accepted<CaptureOptions>,
  ["spec"],
);

export const check: typeof checkJob = job("check", async () => (await import("../commands/check.ts")).check, {
  ...CWD,
  base: "text",
} satisfies Accepted<CheckOptions>);

export const compact: typeof compactJob = job("compact", async () => (await import("../commands/compact.ts")).compact, {
  ...CWD,
  stateBranch: STATE.stateBranch,
  dryRun: "true or false",
} satisfies Accepted<CompactOptions>);

export const confirm: typeof confirmJob = job("confirm", async () => (await import("../commands/confirm.ts")).confirm, {
  ...WRITING,
  spec: "text",
  specs: "a list of texts",
  ids: "a list of texts",
  all: "true or false",
  run: "text",
} satisfies Accepted<ConfirmOptions & ConfirmSeveralOptions>);

export const demo: typeof demoJob = job("demo", async () => (await import("../demo/demo.ts")).demo, {
  keep: "true or false",
  html: "text",
  onStep: "a function",
} satisfies Accepted<DemoOptions>);

export const exportChanges: typeof exportChangesJob = job(
  "exportChanges",
  async () => (await import("../commands/export.ts")).exportChanges,
  { ...EXPORT, since: "text" } satisfies Accepted<ExportChangesOptions>,
);

export const exportRecords: typeof exportRecordsJob = job(
  "exportRecords",
  async () => (await import("../commands/export.ts")).exportRecords,
  { ...EXPORT, at: "text" } satisfies Accepted<ExportOptions>,
);

export const writeExport: typeof writeExportJob = job(
  "writeExport",
  async () => (await import("../commands/export.ts")).writeExport,
  {
    ...EXPORT,
    at: "text",
    since: "text",
    what: ["records", "changes", "quarantine"],
    format: ["jsonl", "json", "csv"],
    columns: "a list of texts",
    bom: "true or false",
    write: "a function",
  } satisfies Accepted<WriteExportOptions>,
  ["write"],
);

export const extract: typeof extractJob = job(
  "extract",
  async () => (await import("../commands/extract.ts")).extract,
  {
    ...CWD,
    spec: "text",
    pages: "a list",
    url: "text",
    explain: "true or false",
    listing: "true or false",
    onPage: "a function",
  } satisfies Accepted<ExtractOptions>,
  ["spec", "pages"],
);

export const history: typeof historyJob = job(
  "history",
  async () => (await import("../commands/history.ts")).history,
  { ...STATE, spec: "text", id: "text", now: "a function" } satisfies Accepted<HistoryOptions>,
  ["spec", "id"],
);

export const init: typeof initJob = job("init", async () => (await import("../commands/init.ts")).init, {
  ...CWD,
  action: "text",
  forks: "true or false",
  runner: "text",
} satisfies Accepted<InitOptions>);

export const issues: typeof issuesJob = job("issues", async () => (await import("../commands/issues.ts")).issues, {
  ...STATE,
  repo: "text",
  token: "text",
  repairPrs: "true or false",
  dryRun: "true or false",
} satisfies Accepted<IssuesOptions>);

export const lint: typeof lintJob = job(
  "lint",
  async () => (await import("../commands/lint.ts")).lint,
  SPECS satisfies Accepted<SpecsOptions>,
);

export const monitor: typeof monitorJob = job("monitor", async () => (await import("../commands/monitor.ts")).monitor, {
  ...SPECS,
  ...WRITING,
  stored: "true or false",
  deadline: "a Date",
  signal: "an AbortSignal",
  shard: "text",
  notify: "true or false",
  runId: "text",
  log: "text",
  onEvent: "a function",
} satisfies Accepted<MonitorOptions>);

export const newSpec: typeof newSpecJob = job(
  "newSpec",
  async () => (await import("../commands/new.ts")).newSpec,
  {
    ...DRAFTING,
    name: "text",
    urls: "a list of texts",
    examples: "a list of texts",
    site: "text",
    source: ["feed", "sitemap", "listings"],
    listing: "true or false",
    render: "text",
    onFetch: "a function",
  } satisfies Accepted<NewOptions>,
  ["name"],
);

export const newSpecs: typeof newSpecsJob = job(
  "newSpecs",
  async () => (await import("../commands/new-from.ts")).newSpecs,
  { ...DRAFTING, from: "text", onSite: "a function" } satisfies Accepted<NewFromOptions>,
);

export const notify: typeof notifyJob = job("notify", async () => (await import("../commands/notify.ts")).notify, {
  ...WRITING,
  test: "true or false",
} satisfies Accepted<NotifyOptions>);

export const repair: typeof repairJob = job(
  "repair",
  async () => (await import("../commands/repair.ts")).repair,
  { ...STATE, spec: "text", write: "true or false", fromDrift: "true or false" } satisfies Accepted<RepairOptions>,
  ["spec"],
);

export const restore: typeof restoreJob = job(
  "restore",
  async () => (await import("../commands/restore.ts")).restore,
  { ...WRITING, spec: "text", to: "text", mend: "true or false" } satisfies Accepted<RestoreOptions>,
  ["spec"],
);

export const status: typeof statusJob = job("status", async () => (await import("../commands/status.ts")).status, {
  ...SPECS,
  ...STATE,
  html: "text",
  now: "a function",
} satisfies Accepted<StatusOptions>);

export const test: typeof testJob = job(
  "test",
  async () => (await import("../commands/test.ts")).test,
  SPECS satisfies Accepted<SpecsOptions>,
);
