import type { LookupFunction } from "node:net";
import { Agent, type Dispatcher, ProxyAgent } from "undici";

/** One time limit covers the whole exchange. Some shops send far more cookies than Node's 16 KB of headers allow. */
const OPTIONS = { headersTimeout: 0, bodyTimeout: 0, maxHeaderSize: 256 * 1024 };

export function directDispatcher(lookup: LookupFunction, timeout: number): Dispatcher {
  return new Agent({ ...OPTIONS, connect: { timeout, lookup } });
}

/** Plain HTTP is forwarded, not tunnelled: proxies commonly allow CONNECT to port 443 alone. */
export function proxyDispatcher(uri: string, timeout: number): Dispatcher {
  return new ProxyAgent({ ...OPTIONS, uri, proxyTunnel: false, proxyTls: { timeout } });
}
