import { type Document, type Element, isText } from "domhandler";
import { remember } from "../model/collections.ts";
import { LIMITS, OverLimitError, PAGE_TOO_LARGE } from "../model/limits.ts";
import type { PageInput } from "../model/page.ts";
import { decodePage } from "./decode.ts";
import { compileSelector, type Selector } from "./selector.ts";
import { parseTree } from "./tree.ts";

export interface Script {
  attributes: Record<string, string>;
  text: string;
}

const SCRIPTS = compileSelector("script");
const BASE = compileSelector("base[href]");

/** A page's bytes, decoded once and parsed at most once, on first need. Any member may throw `OverLimitError`. */
export class Page {
  readonly input: PageInput;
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
    return this.memo("text", () => {
      if (this.input.bytes.length > LIMITS.pageBytes) throw new OverLimitError(PAGE_TOO_LARGE);
      return decodePage(this.input.bytes, this.input.contentType);
    });
  }

  /** The whole tree, as a browser builds it. `first` and `all` may need less of it. */
  get document(): Document {
    return this.memo("document", () => parseTree(this.text));
  }

  first(selector: Selector): Element | undefined {
    return selector.first(this.document);
  }

  all(selector: Selector): Element[] {
    return selector.all(this.document);
  }

  /** The script elements, in order; with `containing`, only those whose tag or text has that string, in any case. */
  scripts(containing = ""): Script[] {
    const needle = containing.toLowerCase();
    return this.all(SCRIPTS)
      .map(({ attribs, children }) => ({
        attributes: attribs,
        text: children
          .filter(isText)
          .map((node) => node.data)
          .join(""),
      }))
      .filter((script) =>
        `${Object.entries(script.attributes).flat().join(" ")} ${script.text}`.toLowerCase().includes(needle),
      );
  }

  /** What relative links are resolved against: `<base href>`, else the page's URL, else `fallback`. */
  baseUrl(fallback: string): string {
    const own = this.input.url ?? fallback;
    return URL.parse(this.first(BASE)?.attribs.href ?? "", own)?.href ?? own;
  }
}
