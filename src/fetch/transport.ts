import { setTimeout as sleep } from "node:timers/promises";
import type { Dispatcher } from "undici";
import { remember } from "../model/collections.ts";
import { messageOf, quote } from "../model/text.ts";
import { checkAddresses, guardedLookup, literalAddress, type Resolver } from "./addresses.ts";
import { exchange, type Outgoing, type Reply, timedOut } from "./exchange.ts";
import { FetchError } from "./failure.ts";

/** How one origin is reached. */
export interface OriginRoute {
  proxy?: string;
  allowPrivate: boolean;
}

export type Send = (request: Outgoing) => Promise<Reply>;

const LOOKUP_PATIENCE_MS = 2000;
const TLS_FAULT = /CERT|SELF_SIGNED|UNABLE_TO_|^ERR_(SSL|TLS)_|^UND_ERR_PRX_TLS$/;

/** A run's connections. Routes never share one, so a socket that one spec may open is not lent to another. */
export class Transport {
  readonly #resolve: Resolver;
  readonly #timeoutMs: number;
  readonly #dispatchers = new Map<string, Dispatcher>();

  constructor(resolve: Resolver, timeoutMs: number) {
    this.#resolve = resolve;
    this.#timeoutMs = timeoutMs;
  }

  /** Throws `FetchError` where the origin is known, without connecting, to break the address rules. */
  async open(origin: URL, route: OriginRoute): Promise<Send> {
    const literal = literalAddress(origin);
    if (literal) checkAddresses(literal, [literal], route.allowPrivate);
    else if (route.proxy) checkAddresses(origin.hostname, await this.#preview(origin.hostname), route.allowPrivate);

    const { directDispatcher, proxyDispatcher } = await import("./dispatcher.ts");
    const timeout = this.#timeoutMs;
    const dispatcher = remember(this.#dispatchers, route.proxy ?? String(route.allowPrivate), () =>
      route.proxy
        ? proxyDispatcher(route.proxy, timeout)
        : directDispatcher(guardedLookup(this.#resolve, route.allowPrivate), timeout),
    );
    return async (request) => {
      let sent = false;
      const onSent = (): void => {
        sent = true;
        request.onSent?.();
      };
      try {
        return await exchange(dispatcher, { ...request, onSent }, timeout);
      } catch (error) {
        request.signal.throwIfAborted();
        throw error instanceof FetchError ? error : this.#explain(error, origin, Boolean(route.proxy), sent);
      }
    };
  }

  async close(): Promise<void> {
    await Promise.all([...this.#dispatchers.values()].map((dispatcher) => dispatcher.destroy()));
  }

  /** A proxy resolves names itself, and a machine behind one may have no DNS: only an answer that comes is judged. */
  #preview(hostname: string): Promise<string[]> {
    return Promise.race([this.#resolve(hostname).catch(() => []), sleep(LOOKUP_PATIENCE_MS, [], { ref: false })]);
  }

  #explain(error: unknown, { host }: URL, proxied: boolean, sent: boolean): FetchError {
    const { code = "" } = error as NodeJS.ErrnoException;
    const message = messageOf(error);
    if (TLS_FAULT.test(code))
      return new FetchError("connection", `no secure connection to ${quote(host)}: ${quote(message, 200)}`);
    // undici gives the proxy's own status in the message alone. Other messages would show the proxy's address.
    const status = Number(/^Proxy .*\((\d{3})\)/.exec(message)?.[1]);
    if (proxied && status)
      return new FetchError("proxy_error", `the proxy answered HTTP ${status}`, { transient: status >= 500 });
    if (proxied && !sent)
      return new FetchError("proxy_error", `the proxy cannot be reached (${code})`, { transient: true });
    if (code === "UND_ERR_CONNECT_TIMEOUT") return timedOut(this.#timeoutMs);
    if (code === "ENOTFOUND") return new FetchError("connection", `the host name ${quote(host)} does not resolve`);
    return new FetchError("connection", `the connection to ${quote(host)} failed: ${quote(message || code, 200)}`, {
      transient: true,
    });
  }
}
