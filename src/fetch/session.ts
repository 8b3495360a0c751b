// Which cookies a page is fetched with.
import { quote } from "../model/text.ts";
import type { SourceRules } from "../spec/source-format.ts";
import { abortable } from "./abortable.ts";
import type { SiteClient } from "./client.ts";
import { Cookies } from "./cookies.ts";
import { asFetchError, FetchError } from "./failure.ts";
import { requestOf } from "./http-load.ts";
import type { Load } from "./page-fetcher.ts";
import { parseTarget } from "./site-access.ts";

/**
 * Each page, or each listing with its next pages, starts with the cookies of `source.before`. What it adds stays with it:
 * a link that switches the currency must not change the prices of the pages that happen to be fetched after it.
 */
export class Sessions {
  readonly #client: SiteClient;
  readonly #before: NonNullable<SourceRules["before"]>;
  readonly #jars = new WeakMap<object, Cookies>();
  #prepared: Promise<Cookies> | undefined;
  #wasDown = false;

  constructor(client: SiteClient, { before = [] }: SourceRules = {}) {
    this.#client = client;
    this.#before = before;
  }

  around(load: Load): Load {
    return async (url, options) => {
      const { session, signal } = options;
      this.#prepared ??= this.#prepare();
      const first = await abortable(this.#prepared, this.#client.network.signal(signal));
      const cookies = (session && this.#jars.get(session)) || new Cookies(first);
      if (session) this.#jars.set(session, cookies);
      return load(url, { ...options, cookies });
    };
  }

  tryAgain(): void {
    if (this.#wasDown) this.#prepared = undefined;
    this.#wasDown = false;
  }

  /** Without its cookies the shop would show another store's prices, so a failure here is every page's. */
  async #prepare(): Promise<Cookies> {
    const cookies = new Cookies();
    for (const step of this.#before) {
      const { url, ...request } = typeof step === "string" ? { url: step } : step;
      try {
        await this.#client.request({ ...requestOf(this.#client, parseTarget(url).href, request), cookies });
      } catch (error) {
        const { category, message, details, inOutage } = asFetchError(error);
        const { status, marker } = details;
        this.#wasDown = inOutage;
        // That this URL is gone does not make the products so.
        const cause = category === "gone" ? "http_error" : category;
        throw new FetchError(cause, `\`source.before\` failed at ${quote(url)}: ${message}`, {
          status,
          marker,
          isDown: inOutage,
        });
      }
    }
    return cookies;
  }
}
