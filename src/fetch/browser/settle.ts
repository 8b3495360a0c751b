import { setTimeout as sleep } from "node:timers/promises";
import type { Page as Tab } from "playwright-core";
import { LIMITS, OverLimitError, PAGE_TOO_LARGE } from "../../model/limits.ts";
import { elementText } from "../../page/element-text.ts";
import { Page } from "../../page/page.ts";
import { compileSelector } from "../../page/selector.ts";
import type { Spec } from "../../spec/spec.ts";
import { abortable } from "../abortable.ts";
import { FetchError } from "../failure.ts";
import { loadedFrom } from "../page-fetcher.ts";
import type { Timing } from "../settings.ts";
import type { Traffic } from "./traffic.ts";

export const RENDERED_TYPE = "text/html; charset=utf-8";

const POLL_MS = 100;
/** A page is at rest when it has made no request, and what is waited for has not changed, for this long. */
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
  let shown = { isLoaded: false, awaited: undefined as string | undefined, since: startedAt };
  for (; ; await sleep(POLL_MS, undefined, { signal })) {
    // On a busy machine a snapshot is slow to arrive, and is as old as the moment when it was asked for.
    const takenAt = performance.now();
    const bytes = await snapshot(tab, Math.max(timeLeft(), 0) + SNAPSHOT_GRACE_MS);
    if (traffic.fatal) throw traffic.fatal;
    if (!bytes) throw stillBusy;
    if (bytes.length > LIMITS.pageBytes) throw new FetchError("over_limit", PAGE_TOO_LARGE);
    const page = new Page({ source: tab.url(), bytes, contentType: RENDERED_TYPE });
    const awaited = textAt(page, waitFor);
    const now = performance.now();
    const isLoaded = bytes.length > 0;
    // Scripts that have only just run may have requests on their way to us, so a change counts as activity.
    if (isLoaded !== shown.isLoaded || awaited !== shown.awaited) shown = { isLoaded, awaited, since: now };
    // `wait_for` may match a placeholder whose price is on its way, so the page is given time to come to rest.
    if (awaited !== undefined) restBy ??= now + Math.min(REST_PATIENCE_MS + traffic.pacingMs, timeLeft() / 2);
    const isIdle = isLoaded && traffic.open === 0;
    const isAtRest = isIdle && takenAt - Math.max(traffic.lastActiveAt, shown.since) >= QUIET_MS;
    const isPolling = restBy !== undefined && takenAt >= Math.max(restBy, traffic.needs.answeredAt(restBy) + QUIET_MS);
    // "No results" may show while the results load, so a marker too counts only at rest.
    const shows = (markers: string[]): boolean => isAtRest && markers.some((each) => textAt(page, each) !== undefined);
    const isRefused = shows([...denied, ...gone]);
    const isReady = waitFor === undefined ? isAtRest : awaited !== undefined && (isAtRest || isPolling);
    if (isReady || isRefused || shows(empty)) {
      const isUnchanged = waitFor === undefined || (isReady && awaited === textAt(servedPage(traffic), waitFor));
      const failure = isRefused ? traffic.needs.obstacle(true) : traffic.needs.doubt(!isUnchanged);
      if (failure) throw failure;
      return bytes;
    }
    if (timeLeft() > 0) continue;
    const obstacle = traffic.needs.obstacle(false);
    if (!obstacle && isIdle && waitFor !== undefined && awaited === undefined) return bytes;
    throw obstacle ?? stillBusy;
  }
}

function servedPage({ document }: Traffic): Page {
  return new Page({ source: document.url.href, ...loadedFrom(document) });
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

/** Undefined where nothing matches. */
function textAt(page: Page, selector: string | undefined): string | undefined {
  try {
    const element = selector === undefined ? undefined : page.first(compileSelector(selector));
    return element && elementText(element);
  } catch (error) {
    throw error instanceof OverLimitError ? new FetchError("over_limit", error.message) : error;
  }
}
