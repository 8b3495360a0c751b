import type { CheerioAPI } from "cheerio";
import type { FetchFailureCategory } from "./fetch.ts";

/** What a plugin's module exports: one hook, or both. */
export interface Plugin {
  fetch?: FetchHook;
  extract?: ExtractHook;
}

/** Gets the page for `url`. What it returns is what is read, and what `capture` archives. */
export type FetchHook = (url: string, context: FetchContext) => Promise<PluginBody> | PluginBody;

/** Gives one candidate for each record on the page. It should depend on nothing but the page, so that replays agree. */
export type ExtractHook = (page: PluginPage) => Promise<Candidate[]> | Candidate[];

/** Raw values by field name. A string is read as the site displays it, under `locale`; a number is exact. */
export type Candidate = Record<string, string | number | boolean | null | undefined>;

export interface FetchContext {
  /**
   * Makes a request under the spec's allow rules, robots.txt, pace, retries, headers and proxy. Rejects with an error
   * that has `category` and `status`; left uncaught, that is the page's failure.
   */
  request(url: string, init?: PluginRequestInit): Promise<PluginResponse>;
  /** The values of the variables in `source.plugin_secrets`. */
  secrets: Record<string, string>;
}

export interface PluginRequestInit {
  method?: "GET" | "POST";
  headers?: Record<string, string>;
  body?: string | Uint8Array;
}

export interface PluginBody {
  /** A string is stored as UTF-8. */
  body: string | Uint8Array;
  contentType?: string;
  /** Where the shop sent the request instead. Without it, the page's URL is the one that was asked for. */
  redirectedTo?: string;
}

export interface PluginResponse extends PluginBody {
  status: number;
  headers: Record<string, string | string[] | undefined>;
  body: Uint8Array;
  /** The body, decoded as a browser would. */
  text: string;
}

export interface Searchable {
  /** The first match of a CSS selector. */
  first(selector: string): PluginElement | undefined;
  all(selector: string): PluginElement[];
}

export interface PluginPage extends Searchable {
  url?: string;
  contentType?: string;
  /** The page's decoded source. */
  readonly source: string;
  /** The source, loaded into cheerio on first use. Changes to this tree are seen by nothing else. */
  readonly $: CheerioAPI;
}

export interface PluginElement extends Searchable {
  /** As the `css` strategy reads it. */
  readonly text: string;
  attributes: Record<string, string>;
}

/** Why a hook gave no result. A failed request that the plugin did not catch keeps its category. */
export interface HookFailure {
  message: string;
  category?: FetchFailureCategory;
  status?: number;
}

/** `absent`: the module does not export that hook. */
export type HookOutcome<Value = unknown> = { value: Value } | { failure: HookFailure } | { absent: true };

export type RequestOutcome = { response: Omit<PluginResponse, "text"> } | { failure: HookFailure };

export interface HookOptions {
  signal?: AbortSignal;
  /** Makes a request for the `fetch` hook. */
  request?(url: string, init: PluginRequestInit, signal: AbortSignal): Promise<RequestOutcome>;
}

/** One spec's `fetch` hook, wherever it runs. */
export interface FetchHookRunner {
  call(url: string, options: HookOptions): Promise<HookOutcome<PluginBody>>;
  stop(): void;
}

/** The modules of Node that a plugin may import: those that only compute. */
export const PLUGIN_BUILT_INS = [
  "node:buffer",
  "node:crypto",
  "node:querystring",
  "node:url",
  "node:util",
  "node:zlib",
];
