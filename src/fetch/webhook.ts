// A hook's URL is a secret, host and all. So nothing that the network or the hook says is passed on but a status.

import { unescape as unescapeText } from "node:querystring";
import type { Posted } from "../notify/delivery.ts";
import { standardProxy } from "./credentials.ts";
import { FetchError } from "./failure.ts";
import type { Network } from "./network.ts";

/** A gateway that gave up waiting, or lost its connection, does not know what became of the request. */
const GATEWAY_FAILURES = [502, 504];

const FAILURES: Partial<Record<FetchError["category"], string>> = {
  timeout: "it did not answer in time",
  address_refused: "its address is a link-local, multicast or metadata address, which is never contacted",
  not_configured: "the proxy's variable holds no HTTP proxy",
  proxy_error: "the proxy failed",
};

/** Undefined where the variable is not set to a web address. */
export function hookUrl(variable: string): URL | undefined {
  const url = URL.parse(process.env[variable]?.trim() ?? "");
  return url && /^https?:$/.test(url.protocol) ? url : undefined;
}

/** One attempt. Whoever sets the variable runs sitespec, so the hook may be on their own network. */
export async function postJson(network: Network, url: URL, body: string): Promise<Posted> {
  let wasSent = false;
  try {
    const send = await network.transport.open(url, { proxy: standardProxy(url), allowPrivate: true });
    const { status } = await send({
      ...{ url, method: "POST", body, truncateAt: 1, signal: network.signal() },
      headers: { "content-type": "application/json", "user-agent": network.userAgent, ...loginIn(url) },
      onSent() {
        wasSent = true;
      },
    });
    if (status >= 200 && status < 300) return { receipt: "delivered" };
    const receipt = status === 413 ? "too_large" : GATEWAY_FAILURES.includes(status) ? "unanswered" : "refused";
    return { receipt, problem: `it answered HTTP ${status}${status < 400 ? ", and a redirect is not followed" : ""}` };
  } catch (error) {
    const problem = (error instanceof FetchError && FAILURES[error.category]) || "the connection to it failed";
    return { receipt: wasSent ? "unanswered" : "refused", problem };
  }
}

function loginIn({ username, password }: URL): Record<string, string> {
  const login = Buffer.from(unescapeText(`${username}:${password}`)).toString("base64");
  return username || password ? { authorization: `Basic ${login}` } : {};
}
