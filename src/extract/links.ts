import type { Page } from "../page/page.ts";
import type { NextPage } from "../spec/source-format.ts";
import { resolveUrl } from "../values/url.ts";
import { OptionError, selectorOption } from "./option-error.ts";
import { strategyTypes } from "./strategies.ts";

/** Absolute URLs in page order, each once. `fallbackBase` stands in where the page's own URL is unknown. */
export type LinkFinder = (page: Page, fallbackBase: string) => string[];

export function compileLinks(links: NextPage): LinkFinder {
  const findTexts = compileTexts(links);
  return (page, fallbackBase) => {
    // A disabled "next" button often links to "#".
    const texts = findTexts(page).filter((text) => !/^\s*(#|$)/.test(text));
    const urls = texts.map((text) => {
      const url = links.param
        ? resolveUrl(page.input.url ?? fallbackBase)
        : resolveUrl(text, page.baseUrl(fallbackBase));
      if (url && links.param) url.searchParams.set(links.param, text);
      return url?.href.replace(/#.*/s, "");
    });
    return [...new Set(urls.filter((url) => url !== undefined))];
  };
}

function compileTexts({ selector: source, attribute = "href", path }: NextPage): (page: Page) => string[] {
  if (path !== undefined) {
    const each = strategyTypes.json?.compileEach?.({ type: "json", path, selector: source } as never);
    return (page) =>
      (each?.(page) ?? []).flatMap(({ data }) =>
        typeof data === "string" || typeof data === "number" ? [String(data)] : [],
      );
  }
  if (source === undefined) {
    throw new OptionError("selector", {
      code: "missing-key",
      message: "links need a `selector` or a `path`",
      help: "add `selector:`",
    });
  }
  const selector = selectorOption(source);
  return (page) => page.all(selector).flatMap((element) => element.attribs[attribute] ?? []);
}
