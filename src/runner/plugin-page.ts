import type { Element } from "domhandler";
import { remember } from "../model/collections.ts";
import { library } from "../model/on-demand.ts";
import type { PageInput } from "../model/page.ts";
import type { PluginElement, PluginPage } from "../model/plugin.ts";
import { elementText } from "../page/element-text.ts";
import { Page } from "../page/page.ts";
import { compileSelector, type Selector } from "../page/selector.ts";

/** A page as the `extract` hook sees it: the tree and the selectors that rules use, and cheerio. */
export function pluginPage(input: PageInput): PluginPage {
  const page = new Page(input);
  const selectors = new Map<string, Selector>();
  const compiled = (source: string): Selector => remember(selectors, source, () => compileSelector(source));
  const wrapFound = (element?: Element): PluginElement | undefined => element && wrap(element);
  const wrap = (element: Element): PluginElement => ({
    get text() {
      return elementText(element).replace(/\s+/g, " ").trim();
    },
    attributes: element.attribs,
    first: (source) => wrapFound(compiled(source).first(element)),
    all: (source) => compiled(source).all(element).map(wrap),
  });
  return {
    url: input.url,
    contentType: input.contentType,
    get source() {
      return page.text;
    },
    get $() {
      // A tree of its own, since cheerio's methods can change it.
      return page.memo("cheerio", () => library("cheerio").load(page.text));
    },
    first: (source) => wrapFound(page.first(compiled(source))),
    all: (source) => page.all(compiled(source)).map(wrap),
  };
}
