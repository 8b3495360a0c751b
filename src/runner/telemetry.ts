// The API is bundled, and finds a user's SDK through a global. It ignores one that was registered through an older
// minor version of the API than its own, so raising the dependency's minor version drops users.
import { type Attributes, context, metrics, type Span, SpanStatusCode, trace } from "@opentelemetry/api";
import type { MonitorEvent } from "../model/run.ts";
import { TOOL_VERSION } from "../model/version.ts";

export type { Span };

/** Runs `work` in a span. The parent is explicit, since an SDK need not come with a context manager. */
export function inSpan<Result>(
  name: "run" | "site" | "page",
  parent: Span | undefined,
  attributes: Attributes,
  work: (span: Span) => Promise<Result>,
): Promise<Result> {
  const within = parent ? trace.setSpan(context.active(), parent) : context.active();
  const tracer = trace.getTracer("sitespec", TOOL_VERSION);
  return tracer.startActiveSpan(`sitespec.${name}`, { attributes }, within, (span) =>
    work(span).finally(() => span.end()),
  );
}

export function setOutcome(span: Span, outcome: string, failed: boolean): void {
  span.setAttribute("sitespec.outcome", outcome);
  if (failed) span.setStatus({ code: SpanStatusCode.ERROR, message: outcome });
}

/** Turns events into metrics. Their attributes have few values: ids and URLs belong on spans. */
export function meterEvents(): (event: MonitorEvent) => void {
  const meter = metrics.getMeter("sitespec", TOOL_VERSION);
  const counter = (name: string, description: string) => meter.createCounter(`sitespec.${name}`, { description });
  const attempts = counter("fetch.attempts", "Requests for pages, retries included");
  const retries = counter("fetch.retries", "Requests that repeated a failed one");
  const valid = counter("pages.valid", "Pages whose outcome was ok or empty");
  const failed = counter("pages.failed", "Pages that failed, by category");
  const rejected = counter("records.rejected", "Records that failed validation");
  const duplicates = counter("records.duplicates", "Exact repeats of a record within a run");
  const age = meter.createGauge("sitespec.data.age", { description: "Age of the published data", unit: "s" });
  return (event) => {
    if (!("site" in event)) return;
    const site = { "sitespec.site": event.site };
    if (event.event === "page") {
      attempts.add(event.attempts, site);
      retries.add(event.retries, site);
      if (event.outcome === "ok" || event.outcome === "empty") valid.add(1, site);
      else failed.add(1, { ...site, "sitespec.outcome": event.outcome });
    } else if (event.event === "site_finished" && event.decision !== "paused") {
      rejected.add(event.counts.rejected, site);
      duplicates.add(event.counts.duplicates, site);
    }
    if (event.event === "site_finished" && event.seenAt)
      age.record((Date.parse(event.time) - Date.parse(event.seenAt)) / 1000, site);
  };
}
