// Preloaded into the built command, as a user's SDK would be. It writes what it saw to telemetry.json.
import { writeFileSync } from "node:fs";
import { metrics } from "@opentelemetry/api";
import { MeterProvider, MetricReader } from "@opentelemetry/sdk-metrics";
import { InMemorySpanExporter, NodeTracerProvider, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-node";

class Reader extends MetricReader {}
const reader = new Reader();
const exporter = new InMemorySpanExporter();
new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }).register();
metrics.setGlobalMeterProvider(new MeterProvider({ readers: [reader] }));

process.once("beforeExit", async () => {
  const spans = exporter.getFinishedSpans().map((span) => ({
    name: span.name,
    id: span.spanContext().spanId,
    parent: span.parentSpanContext?.spanId,
    failed: span.status.code === 2,
    attributes: span.attributes,
  }));
  const { resourceMetrics } = await reader.collect();
  const values = resourceMetrics.scopeMetrics
    .flatMap((scope) => scope.metrics)
    .map(({ descriptor, dataPoints }) => [descriptor.name, dataPoints.reduce((sum, { value }) => sum + value, 0)]);
  writeFileSync("telemetry.json", JSON.stringify({ spans, metrics: Object.fromEntries(values) }));
});
