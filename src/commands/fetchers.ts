import { Renderer } from "../fetch/browser/renderer.ts";
import { SiteClient } from "../fetch/client.ts";
import { overHttp, withSitemaps } from "../fetch/http-load.ts";
import { Network } from "../fetch/network.ts";
import { pageFetcher } from "../fetch/page-fetcher.ts";
import { throughPlugin } from "../fetch/plugin-load.ts";
import { withoutSecrets } from "../fetch/scrub.ts";
import { Sessions } from "../fetch/session.ts";
import { fromStore, type StoredPage } from "../fetch/stored.ts";
import { SitespecError } from "../model/diagnostic.ts";
import type { Fetcher } from "../model/fetch.ts";
import type { FetchHookRunner } from "../model/plugin.ts";
import { readExpectation, readFixture } from "../repo/fixtures.ts";
import type { Repository } from "../repo/repository.ts";
import { fetchHookOf } from "../runner/plugin.ts";
import type { Spec } from "../spec/spec.ts";
import { loginProblem, resolveUrl } from "../values/url.ts";

export interface FetchersOptions {
  /** Serve each spec's fixtures by the `url` of their expected files, and touch no network. */
  stored?: boolean;
  /** URLs that the user typed. One that spells out a local address may be fetched as if the spec named it. */
  typedUrls?: string[];
  /** Gives a host name's addresses, in place of the system's resolver. */
  resolve?(hostname: string): Promise<string[]>;
}

export interface Fetchers {
  /** Call once a spec. A missing secret or browser is the failure of each page, not an exception. */
  for(spec: Spec): Fetcher;
  close(): Promise<void>;
}

/** Open one for a run: its specs share connections, each host's pace and back-off, and robots.txt. */
export function openFetchers(repository: Repository, { stored, typedUrls, resolve }: FetchersOptions = {}): Fetchers {
  const [login] = (typedUrls ?? []).flatMap((text) => resolveUrl(text) ?? []).flatMap((url) => loginProblem(url) ?? []);
  if (login) throw new SitespecError({ code: "invalid-url", ...login });
  const { fetch: settings, contact } = repository.config;
  const network = new Network({ settings, contact, resolve });
  const renderer = new Renderer(repository.tree.root, settings?.browser);
  const hooks: FetchHookRunner[] = [];

  const liveFetcher = (spec: Spec): Fetcher => {
    const client = new SiteClient(network, spec, typedUrls);
    const { secrets, forPlugin } = client.access.credentials;
    let load = spec.source?.render ? renderer.for(spec, client) : overHttp(client, spec.source);
    if (spec.engine === "plugin") {
      const hook = fetchHookOf(spec, forPlugin);
      hooks.push(hook);
      load = throughPlugin(hook, client, load);
    }
    const sessions = new Sessions(client, spec.source);
    const fetcher = pageFetcher(sessions.around(withSitemaps(client, load)), () => {
      client.tryAgain();
      sessions.tryAgain();
    });
    return { ...withoutSecrets(fetcher, secrets), secrets, usesSecrets: secrets.length > 0 };
  };
  return {
    for: (spec) => (stored ? pageFetcher(fromStore(spec, storedPages(repository, spec))) : liveFetcher(spec)),
    async close() {
      for (const hook of hooks) hook.stop();
      await Promise.all([network.close(), renderer.close()]);
    },
  };
}

function storedPages(repository: Repository, spec: Spec): StoredPage[] {
  return repository.fixtures(spec.name).flatMap((fixture) => {
    const { expected } = readExpectation(repository.tree, fixture);
    if (expected.url === undefined || expected.retired) return [];
    return { url: expected.url, read: () => readFixture(repository.tree, fixture, expected) };
  });
}
