import { setTimeout as sleep } from "node:timers/promises";
import type { Page as Tab } from "playwright-core";
import { LIMITS, OverLimitError, PAGE_TOO_LARGE } from "../../model/limits.ts";
import { Page } from "../../page/page.ts";
import { compileSelector } from "../../page/selector.ts";
import type { Spec } from "../../spec/spec.ts";
import { abortable } from "../abortable.ts";
import { FetchError } from "../failure.ts";
import type { Timing } from "../settings.ts";
import type { Traffic } from "./traffic.ts";

export const RENDERED_TYPE = "text/html; charset=utf-8";

const POLL_MS = 100;
/** A page is at rest when it has made no request for this long. */
const QUIET_MS = 500;
/** Some pages never rest: they poll. */
const REST_PATIENCE_MS = 5000;
const SNAPSHOT_GRACE_MS = 2000;
const SNAPSHOT = `document.readyState === "loading" ? "" : (document.compatMode === "BackCompat" ? "" : "<!DOCTYPE html>") +
  document.documentElement.outerHTML.slice(0, ${LIMITS.pageBytes + 1})`;

/**
 * The page's HTML once it is ready, as judged by the selectors that will read it. A page that stays at rest without
 * `wait_for` is returned too: the extractor calls that drift, and the page is its evidence.
 */
export async function settle(
  tab: Tab,
  spec: Spec,
  traffic: Traffic,
  timing: Timing,
  signal: AbortSignal,
): Promise<Buffer> {
  const waitFor = spec.source?.render?.wait_for;
  const { denied = [], gone = [], empty = [] } = spec.page ?? {};
  const startedAt = performance.now();
  const timeLeft = (): number =>
    startedAt + timing.timeoutMs + Math.min(traffic.pacingMs, timing.maxWaitMs) - performance.now();
  const stillBusy = new FetchError(
    "timeout",
    `the page was still busy in the browser after ${timing.timeoutMs / 1000} s; see \`source.render.wait_for\` and \`fetch.timeout_s\``,
  );

  let restBy: number | undefined;
  for (; ; await sleep(POLL_MS, undefined, { signal })) {
    const bytes = await snapshot(tab, Math.max(timeLeft(), 0) + SNAPSHOT_GRACE_MS);
    if (traffic.fatal) throw traffic.fatal;
    if (!bytes) throw stillBusy;
    if (bytes.length > LIMITS.pageBytes) throw new FetchError("over_limit", PAGE_TOO_LARGE);
    const page = new Page({ source: tab.url(), bytes, contentType: RENDERED_TYPE });
    const isReady = waitFor !== undefined && matchesAny(page, [waitFor]);
    // `wait_for` may match a placeholder whose price is on its way, so the page is given time to come to rest.
    if (isReady) restBy ??= performance.now() + REST_PATIENCE_MS + traffic.pacingMs;
    const isIdle = bytes.length > 0 && traffic.open === 0;
    const isAtRest = isIdle && performance.now() - traffic.lastActiveAt >= QUIET_MS;
    const isRestless = isReady && (performance.now() >= (restBy ?? 0) || timeLeft() <= 0);
    if (isAtRest || isRestless) {
      if (traffic.lost?.details.transient) throw traffic.lost;
      // "No results" may show while the results load, so a marker too counts only at rest.
      if (isReady || waitFor === undefined || matchesAny(page, [...denied, ...gone, ...empty])) return bytes;
    }
    if (timeLeft() > 0) continue;
    if (traffic.lost) throw traffic.lost;
    if (isIdle && waitFor !== undefined) return bytes;
    throw stillBusy;
  }
}

/** Empty while the page loads or navigates; undefined where a script does not yield in time. */
async function snapshot(tab: Tab, patienceMs: number): Promise<Buffer | undefined> {
  const html = tab.evaluate(SNAPSHOT).catch((error) => {
    if (tab.isClosed() || /crashed/i.test(String(error))) throw error;
    return "";
  });
  const late = AbortSignal.timeout(Math.ceil(patienceMs));
  try {
    return Buffer.from(String(await abortable(html, late)));
  } catch (error) {
    if (late.aborted) return undefined;
    throw error;
  }
}

function matchesAny(page: Page, selectors: string[]): boolean {
  try {
    return selectors.some((selector) => page.first(compileSelector(selector)));
  } catch (error) {
    throw error instanceof OverLimitError ? new FetchError("over_limit", error.message) : error;
  }
}
