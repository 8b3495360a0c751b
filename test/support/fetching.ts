import { onTestFinished } from "vitest";
import { openFetchers } from "../../src/commands/fetchers.ts";
import { Repository } from "../../src/repo/repository.ts";
import { DiskTree } from "../../src/repo/tree.ts";
import { specOf } from "./extract.ts";
import { BROWSER } from "./platform.ts";
import { workspace } from "./workspace.ts";

export const hasBrowser = BROWSER !== undefined;

/** One run's fetchers, with short waits. Every name resolves to loopback, so no test can reach another machine. */
export function openRun({ fetch = {}, contact = undefined, files = {}, ...options } = {}) {
  const config = { contact, fetch: { timeout_s: 20, backoff_s: 0.005, ...fetch } };
  const repository = new Repository(new DiskTree(workspace(files).root), config);
  const fetchers = openFetchers(repository, { resolve: async () => ["127.0.0.1"], ...options });
  onTestFinished(() => fetchers.close());
  return {
    ...fetchers,
    repository,
    /** An unpaced fetcher for a spec whose URLs name this shop. */
    site: ({ origin }: { origin: string }, source = {}, rules = {}) =>
      fetchers.for(specOf({ source: { urls: [origin], min_interval_s: 0, ...source }, ...rules })),
  };
}

/** A result in brief: the page's text, or the failure's category. */
export function brief(result) {
  return result.ok ? Buffer.from(result.page.bytes).toString() : result.failure.category;
}
