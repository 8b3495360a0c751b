import type { Document, Element } from "domhandler";
import { remember } from "../model/collections.ts";
import { LIMITS, OverLimitError, PAGE_TOO_LARGE } from "../model/limits.ts";
import type { PageInput } from "../model/page.ts";
import { toUtf8 } from "./decode.ts";
import { findRawText, type Query, type Script, search, select } from "./fast/search.ts";
import { Literal, NOWHERE, Source } from "./fast/source.ts";
import { Tree } from "./fast/tree.ts";
import { compileSelector, type Selector } from "./selector.ts";

export { completed } from "./fast/tree.ts";
export type { Query, Script };

const BASE = compileSelector("base[href]");

/** A page's bytes, parsed at most once and only as far as needed. Any member may throw `OverLimitError`. */
export class Page {
  readonly input: PageInput;
  /** When it is being read, in milliseconds since 1970. It tells which dated offers are in force. */
  readAt?: number;
  readonly #cache = new Map<unknown, unknown>();

  constructor(input: PageInput) {
    this.input = input;
  }

  /** Work on this page that several fields or specs share. */
  memo<T>(key: unknown, make: () => T): T {
    return remember(this.#cache, key, make);
  }

  /** Drops all work on the page, which an interruption may have left half done. */
  forget(): void {
    this.#cache.clear();
  }

  get text(): string {
    return this.memo("text", () => this.#source.bytes.toString());
  }

  /** `text.includes(ascii)`, without decoding the page. */
  includes(ascii: string): boolean {
    return this.#source.find(new Literal(ascii), 0) !== NOWHERE;
  }

  /** The whole tree, as a browser builds it. `first` and `all` may need less of it. */
  get document(): Document {
    this.#tree.growPast(NOWHERE);
    return this.#tree.document;
  }

  /** The element has its ancestors and all its descendants. Its later siblings may be missing until `document` is read. */
  first(selector: Selector): Element | undefined {
    return this.memo(`first ${selector.source}`, () => select(this.#tree, selector, 1)[0]);
  }

  /** Like `first`, for what no selector describes. */
  find(query: Query): Element | undefined {
    return search(this.#tree, query, 1)[0];
  }

  all(selector: Selector): Element[] {
    return [...this.memo(`all ${selector.source}`, () => select(this.#tree, selector, NOWHERE))];
  }

  /** The script elements, in order; with `containing`, only those whose tag or text has that string, in any case. */
  scripts(containing = ""): Script[] {
    return findRawText(this.#tree, "script", containing);
  }

  /** The style elements, in order. */
  styles(): Script[] {
    return findRawText(this.#tree, "style", "");
  }

  /** What relative links are resolved against: `<base href>`, else the page's URL, else `fallback`. */
  baseUrl(fallback: string): string {
    const own = this.input.url ?? fallback;
    return URL.parse(this.first(BASE)?.attribs.href ?? "", own)?.href ?? own;
  }

  get #source(): Source {
    return this.memo("source", () => {
      if (this.input.bytes.length > LIMITS.pageBytes) throw new OverLimitError(PAGE_TOO_LARGE);
      return new Source(toUtf8(this.input.bytes, this.input.contentType));
    });
  }

  get #tree(): Tree {
    // A tree that met a limit stopped in mid-token. A new one gives the next spec the answers that it would get alone.
    if ((this.#cache.get("tree") as Tree | undefined)?.isBroken) this.forget();
    return this.memo("tree", () => new Tree(this.#source));
  }
}
