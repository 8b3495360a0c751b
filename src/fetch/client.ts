import { setTimeout as sleep } from "node:timers/promises";
import { isOneOf, remember } from "../model/collections.ts";
import type { FetchOptions, Validators } from "../model/fetch.ts";
import { LIMITS } from "../model/limits.ts";
import { quote } from "../model/text.ts";
import { withCharset } from "../page/decode.ts";
import { concurrencyOf, intervalOf } from "../spec/defaults.ts";
import type { Spec } from "../spec/spec.ts";
import { abortable } from "./abortable.ts";
import { conditionsFor } from "./conditional.ts";
import { Cookies, setCookies } from "./cookies.ts";
import { settableHeaders } from "./credentials.ts";
import { headerOf, type Reply } from "./exchange.ts";
import { asFetchError, FetchError } from "./failure.ts";
import type { Host } from "./host.ts";
import type { Network } from "./network.ts";
import { type Hop, MAX_REDIRECTS, nextHop } from "./redirect.ts";
import { NO_RULES, parseRobots, ROBOTS_BYTES, type Robots } from "./robots.ts";
import { type Purpose, parseTarget, SiteAccess } from "./site-access.ts";
import { judgeReply } from "./status.ts";
import type { Send } from "./transport.ts";

export interface Request extends FetchOptions {
  url: string;
  method?: string;
  headers?: Record<string, string>;
  body?: string | Uint8Array;
  /** Default: `page`. */
  purpose?: Purpose;
  /** Skip the host's queue, as a browser does for a page's scripts. */
  unpaced?: boolean;
  /** Make no retries. */
  once?: boolean;
  /** Send none of the spec's secrets. */
  anonymous?: boolean;
  /** Default: an empty jar, which lasts for one attempt's redirects. */
  cookies?: Cookies;
  validators?: Validators;
  /** A page's meta refresh counts as a redirect. */
  followsRefresh?: boolean;
}

/** One origin, as one spec reaches it. */
interface Destination {
  host: Host;
  send: Send;
  robotsKey: string;
  robots?: Robots | FetchError;
}

/** Every request of one spec goes through here, whether the monitor, a plugin or a page in the browser makes it. */
export class SiteClient {
  readonly network: Network;
  readonly access: SiteAccess;
  readonly #source: Spec["source"];
  readonly #hosts = new Set<Host>();
  readonly #destinations = new Map<string, Promise<Destination>>();

  constructor(network: Network, spec: Spec, typedUrls?: string[]) {
    this.network = network;
    this.access = new SiteAccess(spec, typedUrls);
    this.#source = spec.source;
  }

  /** Forgets that the spec's hosts were down, and that their robots.txt could not be reached. */
  tryAgain(): void {
    for (const host of this.#hosts) host.tryAgain();
    this.#destinations.clear();
    this.network.forgetUnreachableRobots();
  }

  /** What the origin's robots.txt names. Throws `FetchError` where that cannot be read. */
  async sitemapsOf(url: URL, signal?: AbortSignal): Promise<string[]> {
    if (this.access.credentials.problem) throw this.access.credentials.problem;
    this.access.check(url, "sitemap", false);
    return (await this.#robotsOf(await this.#destination(url), url, this.network.signal(signal))).sitemaps;
  }

  /** A successful reply, after any retries. Throws `FetchError`, or whatever aborted it. */
  async request(request: Request): Promise<Reply> {
    if (this.access.credentials.problem) throw this.access.credentials.problem;
    const { url, onAttempt, purpose = "page" } = request;
    const signal = this.network.signal(request.signal);
    const asked: { host?: Host } = {};
    for (let attempt = 1; ; attempt++) {
      asked.host = undefined;
      const startedAt = performance.now();
      const outcome = await this.#followRedirects(request, signal, asked).then(
        (reply) => judgeReply(reply, request.validators?.url === reply.url.href) ?? reply,
        asFetchError,
      );
      const report = { url, attempt, milliseconds: Math.round(performance.now() - startedAt) };
      const host = asked.host as Host | undefined;
      if (!(outcome instanceof FetchError)) {
        if (purpose === "page") host?.record();
        onAttempt?.({ ...report, status: outcome.status });
        return outcome;
      }
      const retryInMs = this.#retryDelay(outcome, request.once ? Infinity : attempt);
      onAttempt?.({ ...report, status: outcome.details.status, failure: outcome.toFailure(url), retryInMs });
      if (retryInMs === undefined) {
        if (purpose === "page") host?.record(outcome);
        throw outcome;
      }
      await sleep(retryInMs, undefined, { signal });
    }
  }

  async #followRedirects(request: Request, signal: AbortSignal, asked: { host?: Host }): Promise<Reply> {
    const { method = "GET", body, purpose = "page", unpaced, anonymous, cookies = new Cookies() } = request;
    const headers = request.headers ? settableHeaders(request.headers) : {};
    let hop: Hop = { url: parseTarget(request.url), method, body, headers, atHome: true, setCookies: [] };
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      this.access.check(hop.url, purpose, redirects > 0);
      const destination = await this.#destination(hop.url);
      const { host, send } = destination;
      if (purpose !== "robots") await this.#obeyRobots(destination, hop.url, signal);
      const outgoing = {
        ...hop,
        headers: {
          ...this.access.headers({ ...hop, atHome: hop.atHome && !anonymous }, cookies, this.network.userAgent),
          ...conditionsFor(hop.url, request.validators),
        },
        maxBytes: purpose === "sitemap" ? LIMITS.sitemapBytes : undefined,
        truncateAt: purpose === "robots" ? ROBOTS_BYTES : undefined,
        signal,
      };
      const sendNow = async (onSent: () => void): Promise<Reply> => {
        asked.host = host;
        const reply = await send({ ...outgoing, onSent });
        // Before the slot is free, or the next in line would be sent first.
        this.#obeyRetryAfter(reply, host);
        return reply;
      };
      const reply = await host.ask(sendNow, signal, !unpaced);
      cookies.store(reply);
      const charset = purpose === "page" ? this.#source?.charset : undefined;
      if (charset) reply.headers["content-type"] = withCharset(headerOf(reply, "content-type"), charset);
      const next = nextHop(hop, reply, request.followsRefresh);
      if (next) hop = next;
      else {
        if (hop.setCookies.length > 0) reply.headers["set-cookie"] = [...hop.setCookies, ...setCookies(reply)];
        return { ...reply, hasMoved: hop.hasMoved };
      }
    }
    throw new FetchError("http_error", `more than ${MAX_REDIRECTS} redirects, the last to ${quote(hop.url.href)}`);
  }

  #destination(url: URL): Promise<Destination> {
    return remember(this.#destinations, url.origin, async () => {
      const route = this.access.route(url, this.network.settings.allow_private_addresses);
      const send = await this.network.transport.open(url, route);
      const host = this.network.host(url);
      this.#hosts.add(host);
      if (this.access.isOwn(url)) {
        host.slowTo(intervalOf(this.#source));
        host.slots.capAt(concurrencyOf(this.#source));
      }
      return { host, send, robotsKey: `${url.origin} ${route.proxy}` };
    });
  }

  /** It holds back every spec on that host. */
  #obeyRetryAfter(reply: Reply, host: Host): void {
    const failure = reply.headers["retry-after"] === undefined ? undefined : judgeReply(reply);
    const wait = failure?.details.retryAfterMs;
    if (!failure || wait === undefined) return;
    if (wait <= this.network.timing.maxWaitMs) host.pause(wait);
    else
      host.leaveAlone(
        `${failure.message} asked for a wait of ${wait / 1000} s, more than \`fetch.max_wait_s\``,
        failure.details,
      );
  }

  /** Undefined where the failure is final. */
  #retryDelay({ details: { transient, retryAfterMs = 0 } }: FetchError, attempt: number): number | undefined {
    const { retries, backoffMs, maxWaitMs } = this.network.timing;
    if (!transient || attempt > retries || retryAfterMs > maxWaitMs) return undefined;
    const ceiling = Math.min(backoffMs * 2 ** (attempt - 1), maxWaitMs);
    return Math.max(retryAfterMs, Math.round((ceiling * (1 + Math.random())) / 2));
  }

  async #obeyRobots(destination: Destination, url: URL, signal: AbortSignal): Promise<void> {
    const robots = await this.#robotsOf(destination, url, signal);
    const line = robots.disallowedBy(url);
    const refuse = (reason: string): never => {
      throw new FetchError("robots_disallowed", `${quote(`${url.origin}/robots.txt`)} ${reason}`);
    };
    if (line !== undefined) refuse(`disallows ${quote(url.pathname + url.search)} at line ${line}`);
    if (robots.crawlDelayMs > this.network.timing.maxWaitMs)
      refuse(`asks for ${robots.crawlDelayMs / 1000} s between requests, more than \`fetch.max_wait_s\``);
    destination.host.slowTo(robots.crawlDelayMs);
  }

  async #robotsOf(destination: Destination, { origin }: URL, signal: AbortSignal): Promise<Robots> {
    destination.robots ??= await abortable(this.#sharedRobots(destination, origin).catch(asFetchError), signal);
    if (destination.robots instanceof FetchError) throw destination.robots;
    return destination.robots;
  }

  /** Read once a run. Where another spec's own rules kept it from being read, this spec tries with its own. */
  async #sharedRobots({ robotsKey }: Destination, origin: string): Promise<Robots> {
    try {
      return await this.network.robots(robotsKey, () => this.#readRobots(origin));
    } catch (error) {
      if (!isOneOf(asFetchError(error).category, "url_not_allowed", "address_refused")) throw error;
      return this.#readRobots(origin);
    }
  }

  /** RFC 9309: a file that is unavailable allows everything, and one that is unreachable allows nothing. */
  async #readRobots(origin: string): Promise<Robots> {
    const url = `${origin}/robots.txt`;
    try {
      const headers = { accept: "text/plain,*/*;q=0.8" };
      const reply = await this.request({ url, purpose: "robots", headers, once: !this.access.isOwn(new URL(url)) });
      return parseRobots(origin, reply.body);
    } catch (error) {
      const { category, message, details, inOutage } = asFetchError(error);
      const { status = 0, marker } = details;
      const isUnavailable = isOneOf(category, "gone", "denied", "http_error") && status < 500 && status !== 429;
      if (isUnavailable && !details.malformed) return NO_RULES;
      if (category === "host_backed_off") throw error;
      // The request for robots.txt has had its retries, so the page's own must not make more.
      const cause = { isDown: inOutage };
      if (category === "address_refused" || category === "proxy_error") throw new FetchError(category, message, cause);
      throw new FetchError(category, `${quote(url)} is unreachable, so nothing there is fetched: ${message}`, {
        status,
        marker,
        ...cause,
      });
    }
  }
}
