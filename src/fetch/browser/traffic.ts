import type { Request as BrowserRequest, Route } from "playwright-core";
import { LIMITS } from "../../model/limits.ts";
import { resolveUrl } from "../../values/url.ts";
import type { Request, SiteClient } from "../client.ts";
import { headerOf, type Reply } from "../exchange.ts";
import { asFetchError, FetchError } from "../failure.ts";
import { type NeededRequest, Needs } from "./needs.ts";

const MAX_REQUESTS = 500;
const MAX_BYTES = 5 * LIMITS.pageBytes;
/** No price depends on these, so they are not fetched. */
const SKIPPED = ["image", "media", "font", "texttrack", "manifest", "ping", "eventsource"];
const ASSETS = ["script", "stylesheet"];
const DATA = ["fetch", "xhr"];
/** The body is handed over decoded and whole, and the browser is to contact nobody itself. */
const DROPPED_HEADERS =
  /^(content-(encoding|length|disposition)|transfer-encoding|connection|location|alt-svc|link|nel|report.*)$/;

/** A site's scripts and style sheets, by URL, so that a run fetches each once. */
export type AssetCache = Map<string, Reply>;

type PageOptions = Pick<Request, "signal" | "cookies">;

/** Answers every request of one page in the browser through the spec's own client. */
export class Traffic {
  /** The reply that the top frame shows. */
  document: Reply;
  /** What makes the page unusable. */
  fatal: FetchError | undefined;
  readonly needs = new Needs();
  open = 0;
  lastActiveAt = performance.now();
  /** Time that requests may have spent waiting for their turn. */
  pacingMs = 0;

  readonly #client: SiteClient;
  readonly #assets: AssetCache;
  readonly #options: PageOptions;
  readonly #home: string;
  /** A document that is fetched already, for the navigation that is about to ask for it. */
  #ready: Reply | undefined;
  #requests = 0;
  #bytes = 0;

  constructor(client: SiteClient, assets: AssetCache, asked: URL, document: Reply, options: PageOptions) {
    this.#client = client;
    this.#assets = assets;
    this.#options = options;
    this.#home = asked.origin;
    this.document = this.#ready = document;
  }

  readonly handle = async (route: Route, isTop: boolean): Promise<void> => {
    const request = route.request();
    const url = resolveUrl(request.url());
    if (!url || SKIPPED.includes(request.resourceType())) return route.abort();
    this.open++;
    try {
      if (++this.#requests > MAX_REQUESTS) this.#overLimit(`makes more than ${MAX_REQUESTS} requests`);
      const reply = isTop ? await this.#navigate(request, url) : await this.#resource(request, url);
      this.#bytes += reply.body.length;
      if (this.#bytes > MAX_BYTES) this.#overLimit(`loads more than ${MAX_BYTES / 1024 / 1024} MB`);
      await route.fulfill({ status: reply.status, headers: forBrowser(reply), body: reply.body });
    } catch (error) {
      const failure = asFetchError(error);
      if (isTop) this.fatal ??= failure;
      await route.abort();
    } finally {
      this.open--;
      this.lastActiveAt = performance.now();
    }
  };

  /** The browser would follow a redirect past our interception, so it is told to navigate to where the chain ended. */
  async #navigate(request: BrowserRequest, url: URL): Promise<Reply> {
    const ready = this.#ready && withoutFragment(this.#ready.url) === withoutFragment(url) ? this.#ready : undefined;
    this.document = ready ?? (await this.#client.request(await this.#outgoing(request, url, false)));
    this.#ready = ready || withoutFragment(this.document.url) === withoutFragment(url) ? undefined : this.document;
    if (!this.#ready) return this.document;
    const body = Buffer.from(
      `<script>location.replace(${JSON.stringify(this.#ready.url.href).replaceAll("<", "\\x3c")})</script>`,
    );
    return { url, status: 200, headers: { "content-type": "text/html" }, body };
  }

  async #resource(request: BrowserRequest, url: URL): Promise<Reply> {
    const isAsset = ASSETS.includes(request.resourceType());
    const cached = isAsset ? this.#assets.get(url.href) : undefined;
    if (cached) return cached;
    const isOwn = this.#client.access.isOwn(url);
    const isData = DATA.includes(request.resourceType());
    const need: NeededRequest = { url, body: request.postData(), isOwn, isData, askedAt: performance.now() };
    if (isData || request.resourceType() === "script") this.needs.add(need);
    try {
      const outgoing: Request = { ...(await this.#outgoing(request, url, isAsset || !isOwn)), purpose: "resource" };
      // Only reads of the shop's own hosts are worth a retry.
      const reply = await this.#client.request({ ...outgoing, once: !isOwn || outgoing.method !== "GET" });
      const redirectedAway = reply.url.origin !== url.origin;
      if (redirectedAway) reply.headers["set-cookie"] = undefined;
      if (isAsset && this.#mayKeep(reply)) this.#assets.set(url.href, reply);
      return reply;
    } catch (error) {
      need.failure = asFetchError(error);
      if (!need.failure.details.reply) throw need.failure;
      return need.failure.details.reply;
    } finally {
      need.endedAt = performance.now();
    }
  }

  async #outgoing(request: BrowserRequest, url: URL, unpaced: boolean): Promise<Request> {
    if (!unpaced) this.pacingMs += this.#client.network.host(url).waitMs;
    // The browser's own Accept-Language would replace the spec's.
    const { "accept-language": _language, ...headers } = await request.allHeaders();
    const body = request.postDataBuffer() ?? undefined;
    const anonymous = url.origin !== this.#home;
    return { url: url.href, method: request.method(), headers, body, unpaced, anonymous, ...this.#options };
  }

  #mayKeep(reply: Reply): boolean {
    const held = [...this.#assets.values()].reduce((sum, { body }) => sum + body.length, reply.body.length);
    const isPersonal = reply.headers["set-cookie"] !== undefined;
    return held <= LIMITS.pageBytes && !isPersonal && !/no-store|private/i.test(headerOf(reply, "cache-control") ?? "");
  }

  #overLimit(what: string): never {
    this.fatal = new FetchError("over_limit", `the page ${what}`);
    throw this.fatal;
  }
}

function withoutFragment({ href }: URL): string {
  return href.split("#", 1)[0] ?? href;
}

function forBrowser({ headers }: Reply): Record<string, string> {
  const kept = Object.entries(headers).filter(([name, value]) => value !== undefined && !DROPPED_HEADERS.test(name));
  return Object.fromEntries(
    kept.map(([name, value]) => [name, [value].flat().join(name === "set-cookie" ? "\n" : ", ")]),
  );
}
