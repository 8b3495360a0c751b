// `source.request`, and the paging parameter inside it. A listing's page is always named by a URL that has the parameter
// in its query, so that fixtures, reports and checkpoints can tell the pages apart. Only on the wire does it move to the body.

import { isObject } from "../model/canonical.ts";
import { valueAt } from "../model/collections.ts";
import type { NextPage, PageRequest } from "./source-format.ts";

export interface WireRequest {
  url: string;
  method: "GET" | "POST";
  body?: string;
  contentType?: string;
}

type Body = NonNullable<PageRequest["body"]>;

export function wireRequest(url: string, { body, method }: PageRequest, next?: NextPage): WireRequest {
  if (body === undefined) return { url, method: method ?? "GET" };
  const target = new URL(url);
  const { param = "" } = next ?? {};
  const value = target.searchParams.get(param);
  const paged = value === null ? undefined : withParameter(body, param, value, isCounted(next));
  if (paged !== undefined) target.searchParams.delete(param);
  const sent = paged ?? body;
  return {
    url: target.href,
    method: "POST",
    body: typeof sent === "string" ? sent : JSON.stringify(sent),
    contentType: asJson(body) ? "application/json" : "application/x-www-form-urlencoded",
  };
}

/** Nothing on the page names the next one: its number is counted up. */
export function isCounted({ param, selector, path, header }: NextPage = {}): boolean {
  return param !== undefined && selector === undefined && path === undefined && header === undefined;
}

/** The URL of the page after this one, where pages are counted. */
export function countedUrl(url: string, { param = "", step = 1 }: NextPage, body?: Body): string {
  const stated = new URL(url).searchParams.get(param) ?? (body === undefined ? "" : parameterIn(body, param));
  const current = /^\d+$/.test(String(stated)) ? Number(stated) : step > 1 ? 0 : 1;
  return withQuery(url, param, String(current + step));
}

/** The other parameters keep their own escaping, since some servers know no other. */
export function withQuery(url: string, name: string, value: string): string {
  const target = new URL(url);
  const pair = new URLSearchParams({ [name]: value }).toString();
  const pairs = target.search.slice(1).split("&").filter(Boolean);
  const index = pairs.findIndex((other) => new URLSearchParams(other).has(name));
  target.search = (index < 0 ? [...pairs, pair] : pairs.with(index, pair)).join("&");
  target.hash = "";
  return target.href;
}

/** Undefined where the body has no place for it, so that it stays in the URL. */
function withParameter(body: Body, param: string, value: string, isNumber: boolean): string | object | undefined {
  const json = asJson(body);
  if (!json) {
    const form = new URLSearchParams(String(body));
    if (!form.has(param)) return undefined;
    form.set(param, value);
    return form.toString();
  }
  const path = placeIn(json, param);
  const old = path && valueAt(json, path);
  const typed = (old == null ? isNumber : typeof old === "number") && /^\d+$/.test(value) ? Number(value) : value;
  return path && withValue(json, path, typed);
}

function parameterIn(body: Body, param: string): unknown {
  const json = asJson(body);
  if (!json) return new URLSearchParams(String(body)).get(param);
  const path = placeIn(json, param);
  return path && valueAt(json, path);
}

/** A key of the body, a dotted path into it, or a variable of its GraphQL query. */
function placeIn(body: Record<string, unknown>, param: string): string[] | undefined {
  const path = param.split(".");
  if (Object.hasOwn(body, param)) return [param];
  const [first = ""] = path;
  if (path.length > 1 && (Object.hasOwn(body, first) || first === "variables")) return path;
  const variables: string[] = typeof body.query === "string" ? (body.query.match(/\$\w+/g) ?? []) : [];
  const isVariable = variables.includes(`$${param}`) || valueAt(body, ["variables", param]) !== undefined;
  return isVariable ? ["variables", param] : undefined;
}

function asJson(body: Body): Record<string, unknown> | undefined {
  try {
    return typeof body !== "string" ? body : /^\s*[{[]/.test(body) ? JSON.parse(body) : undefined;
  } catch {
    return undefined;
  }
}

function withValue(holder: unknown, [key = "", ...rest]: string[], value: unknown): object {
  const changed = rest.length === 0 ? value : withValue(valueAt(holder, [key]), rest, value);
  if (Array.isArray(holder)) return holder.map((member, index) => (String(index) === key ? changed : member));
  return { ...(isObject(holder) && holder), [key]: changed };
}
