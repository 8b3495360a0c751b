// Pages and sitemaps over plain HTTP.
import LinkHeader from "http-link-header";
import { LIMITS } from "../model/limits.ts";
import { wireRequest, withQuery } from "../spec/request.ts";
import type { NextPage, PageRequest, SourceRules } from "../spec/source-format.ts";
import { resolveUrl } from "../values/url.ts";
import type { Request, SiteClient } from "./client.ts";
import { validatorsOf } from "./conditional.ts";
import { decompress, isGzip } from "./decompress.ts";
import { headerOf, type Reply } from "./exchange.ts";
import { FetchError } from "./failure.ts";
import { type Load, loadedFrom } from "./page-fetcher.ts";
import { parseTarget } from "./site-access.ts";

export function overHttp(client: SiteClient, source: SourceRules = {}): Load {
  return async (url, { as, signal, onAttempt, once, cookies, validators }) => {
    const asked = parseTarget(url).href;
    const request = requestOf(client, asked, (as === "listed" && source.request) || {}, source.next);
    const isGet = request.method === "GET";
    const options = { signal, onAttempt, once, cookies, validators: isGet ? validators : undefined };
    const reply = await client.request({ ...request, ...options });
    const { status, body } = reply;
    // Read as a page, half of one could give half a price, and none could give an `absent_means`.
    if (status === 206 || (body.length === 0 && status !== 304))
      throw new FetchError("http_error", `HTTP ${status} without a whole page`, { status });
    // A paging parameter that went into the body still names the page.
    const answered = reply.url.href === request.url ? asked : reply.url.href;
    return {
      ...loadedFrom(reply),
      url: answered,
      nextLink: nextInHeaders(reply, answered, source.next),
      validators: isGet ? validatorsOf(reply) : undefined,
    };
  };
}

export function requestOf(client: SiteClient, url: string, request: PageRequest, next?: NextPage): Request {
  const { contentType, ...wire } = wireRequest(url, request, next);
  const { plain, confidential } = client.access.credentials;
  const needsType = contentType !== undefined && !plain["content-type"] && !confidential["content-type"];
  return { ...wire, headers: needsType ? { "content-type": contentType } : undefined, followsRefresh: true };
}

export function nextInHeaders(
  reply: Reply,
  url: string,
  { header = "link", param }: NextPage = {},
): string | undefined {
  const name = header.toLowerCase();
  const text = name === "link" ? linkedNext(reply) : headerOf(reply, name)?.trim();
  if (!text) return undefined;
  return name !== "link" && param !== undefined ? withQuery(url, param, text) : resolveUrl(text, url)?.href;
}

function linkedNext({ headers }: Reply): string | undefined {
  const text = [headers.link ?? []].flat().join(", ");
  if (!/next/i.test(text)) return undefined;
  try {
    return LinkHeader.parse(text).rel("next")[0]?.uri;
  } catch {
    // Taking this for the last page would end a listing early, so the next link is looked for by itself.
    return /<([^>]*)>[^<]*\brel\s*=\s*"?[^"<;,]*\bnext\b/i.exec(text)?.[1];
  }
}

/** Sitemaps are plain files, whatever the spec's pages need. */
export function withSitemaps(client: SiteClient, pages: Load): Load {
  return async (text, options) => {
    if (options.as !== "sitemap") return pages(text, options);
    const { signal, onAttempt, once, cookies } = options;
    const url = parseTarget(text);
    if (url.pathname === "/robots.txt") {
      const named = (await client.sitemapsOf(url, signal)).flatMap((one) => resolveUrl(one, url.href)?.href ?? []);
      return { url: url.href, status: 200, bytes: Buffer.from(named.join("\n")) };
    }
    const headers = { accept: "application/xml,text/xml,text/plain;q=0.9,*/*;q=0.8" };
    const reply = await client.request({
      url: url.href,
      purpose: "sitemap",
      headers,
      signal,
      onAttempt,
      once,
      cookies,
    });
    const bytes = isGzip(reply.body) ? decompress(reply.body, "gzip", LIMITS.sitemapBytes) : reply.body;
    return { ...loadedFrom(reply), bytes };
  };
}
