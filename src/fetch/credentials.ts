import { validateHeaderName, validateHeaderValue } from "node:http";
import { getProxyForUrl } from "proxy-from-env";
import { quote } from "../model/text.ts";
import { TOOL_VERSION } from "../model/version.ts";
import { isReservedHeader, type SourceRules } from "../spec/source-format.ts";
import { FetchError } from "./failure.ts";
import { PRODUCT_TOKEN } from "./robots.ts";

/** What a spec adds to its requests. Header names are in lower case. */
export interface Credentials {
  plain: Record<string, string>;
  /** Headers that stay with the origin that was asked. */
  confidential: Record<string, string>;
  proxy?: string;
  /** By variable name. */
  forPlugin: Record<string, string>;
  /** The values from the environment that the shop, or the plugin, is given. */
  secrets: string[];
  /** Why no request can be made. */
  problem?: FetchError;
}

const CREDENTIAL_HEADERS = ["authorization", "cookie"];

export function userAgent(contact?: string): string {
  const printable = contact?.trim().replace(/[^ -'*-~]+/gu, (text) => encodeURIComponent(text).replace(/[()]/g, ""));
  return `${PRODUCT_TOKEN}/${TOOL_VERSION}${printable ? ` (+${printable})` : ""}`;
}

export function settableHeaders(headers: Record<string, string>): Record<string, string> {
  const entries = Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value] as const);
  return Object.fromEntries(entries.filter(([name]) => !isReservedHeader(name)));
}

export function readCredentials({ headers = {}, proxy_env, plugin_secrets = [] }: SourceRules = {}): Credentials {
  const credentials: Credentials = { plain: {}, confidential: {}, forPlugin: {}, secrets: [] };
  const refuse = (message: string): void => {
    credentials.problem ??= new FetchError("not_configured", message);
  };
  const variable = (name: string, key: string): string => {
    const value = name.startsWith("SITESPEC_") ? process.env[name]?.trim() : undefined;
    if (!value)
      refuse(
        `\`source.${key}\` needs the variable ${quote(name)}, which is not set; in a workflow, pass it in \`env\``,
      );
    return value ?? "";
  };

  for (const [name, given] of Object.entries(headers)) {
    const isSecret = typeof given !== "string";
    const value = isSecret ? variable(given.env, "headers") : given.trim();
    if (isSecret) credentials.secrets.push(value);
    if (!isSendable(name, value)) refuse(`the header ${quote(name)} holds a character that HTTP does not allow`);
    const kind = isSecret || CREDENTIAL_HEADERS.includes(name.toLowerCase()) ? "confidential" : "plain";
    Object.assign(credentials[kind], settableHeaders({ [name]: value }));
  }
  for (const name of plugin_secrets) credentials.forPlugin[name] = variable(name, "plugin_secrets");
  credentials.secrets.push(...Object.values(credentials.forPlugin));
  if (proxy_env !== undefined) {
    const proxy = proxyUrl(variable(proxy_env, "proxy_env"));
    if (!proxy) refuse(`${quote(proxy_env)} must hold a URL such as \`http://user:password@gateway.example:3128\``);
    credentials.proxy = proxy?.href;
  }
  return credentials;
}

/** Undefined where the text is not an HTTP proxy's URL. Like curl, takes a bare `host:port`. */
function proxyUrl(text: string): URL | undefined {
  try {
    const url = new URL(text.includes("://") ? text : `http://${text}`);
    decodeURIComponent(url.username + url.password);
    return /^https?:$/.test(url.protocol) ? url : undefined;
  } catch {
    return undefined;
  }
}

export function isSendable(name: string, value: string): boolean {
  try {
    validateHeaderName(name);
    validateHeaderValue(name, value);
    return true;
  } catch {
    return false;
  }
}

/** The proxy that HTTP_PROXY and its like name for this URL, if any. */
export function standardProxy(url: URL): string | undefined {
  const text = getProxyForUrl(url.href);
  const proxy = text ? proxyUrl(text)?.href : undefined;
  if (text && !proxy)
    throw new FetchError("not_configured", "HTTP_PROXY, HTTPS_PROXY or ALL_PROXY is not the URL of an HTTP proxy");
  return proxy;
}
