import type { Element } from "domhandler";
import { getElementsByTagName, textContent } from "domutils";
import { remember } from "../../model/collections.ts";
import type { Script } from "../../page/page.ts";
import type { Scope } from "../strategy.ts";

/** The scripts of the page, or of the one element that a record is read from. `containing` only spares work. */
export function scriptsIn({ page, element }: Scope, containing?: string): Script[] {
  return element ? getElementsByTagName("script", element).map(asScript) : page.scripts(containing);
}

export function asScript(element: Element): Script {
  return { attributes: element.attribs, text: textContent(element) };
}

/** `page.memo`, for work that is done once for the page and once for each record's element. */
export function memoIn<T>({ page, element }: Scope, key: string, make: () => T): T {
  const results = page.memo(key, () => new Map<Element | undefined, unknown>());
  return remember(results, element, make);
}
